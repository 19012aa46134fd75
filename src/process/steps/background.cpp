// Removal of what neighbouring traces share: the direct wave, ringing and flat layers.
#include <cmath>
#include <numeric>

#include "process/steps/steps.hpp"
#include "radargram/random.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

/// The automatic moving window, which must be much wider than a hyperbola's flat top.
constexpr double moving_wavelengths = 15;
constexpr int moving_traces_without_distance = 101;
constexpr int power_iterations = 40;
constexpr double short_line_wavelengths = 4;
/// How long a direct wave lasts after its peak, and how long the median background then takes to fade.
constexpr double direct_wave_periods = 1;
constexpr double fade_periods = 0.5;

Result<void> add_subtraction(StepContext& context, std::vector<float> background) {
  if (context.info().traces == 1) context.warn("the line has one trace, so nothing is left of it.");
  return context.add(
      [background = std::move(background)](Bundle& bundle) {
        for (std::size_t row = 0; row < background.size(); ++row) bundle.rows[row] -= background[row];
      },
      // The mean trace passes through a fixed subtraction as every trace does.
      Linearity::linear);
}

/// On a line of a few wavelengths, one hyperbola lies across every trace and would pass for background. Only the
/// direct wave is then taken away.
std::optional<double> short_line_limit_ns(StepContext& context) {
  const Traits& traits = context.traits();
  const auto spacing_m = context.spacing_m();
  if (!spacing_m || !traits.direct_wave_ns) return std::nullopt;
  const double wavelengths = context.info().traces * *spacing_m / (traits.velocity_m_per_ns * traits.period_ns());
  if (wavelengths >= short_line_wavelengths) return std::nullopt;
  return *traits.direct_wave_ns + direct_wave_periods * traits.period_ns();
}

/// Near the line's ends the window is cut short.
void subtract_moving_mean(Radargram& stretch, int half) {
  const Radargram original = stretch;
  std::vector<double> sum(stretch.samples);
  const auto count_in = [&](int column, double sign) {
    if (column < 0 || column >= original.traces) return;
    const std::span<const float> trace = original.trace(column);
    for (std::size_t row = 0; row < sum.size(); ++row) sum[row] += sign * trace[row];
  };
  for (int column = 0; column < half; ++column) count_in(column, 1);
  for (int column = 0; column < stretch.traces; ++column) {
    count_in(column + half, 1);
    count_in(column - half - 1, -1);
    const double share = 1.0 / (std::min(column + half + 1, stretch.traces) - std::max(column - half, 0));
    const std::span<float> trace = stretch.trace(column);
    for (std::size_t row = 0; row < sum.size(); ++row) trace[row] -= static_cast<float>(sum[row] * share);
  }
}

double dot(std::span<const float> trace, std::span<const double> shape) {
  return std::inner_product(trace.begin(), trace.end(), shape.begin(), 0.0);
}

/// The unit trace that explains most of the sample's energy, by power iteration; zeros if there is none.
std::vector<float> strongest_shape(const Radargram& sample) {
  Random random(1);
  std::vector<double> shape(sample.samples);
  for (double& value : shape) value = random.normal();
  for (int iteration = 0; iteration < power_iterations; ++iteration) {
    std::vector<double> next(sample.samples);
    for (int column = 0; column < sample.traces; ++column) {
      const std::span<const float> trace = sample.trace(column);
      const double weight = dot(trace, shape);
      for (std::size_t row = 0; row < next.size(); ++row) next[row] += weight * trace[row];
    }
    const double norm = std::sqrt(std::inner_product(next.begin(), next.end(), next.begin(), 0.0));
    for (double& value : next) value = norm > 0 ? value / norm : 0;
    const double agreement = std::inner_product(next.begin(), next.end(), shape.begin(), 0.0);
    shape = std::move(next);
    if (iteration > 0 && agreement > 1 - 1e-9) break;
  }
  return {shape.begin(), shape.end()};
}

Filter shape_remover(std::vector<float> shape) {
  return [shape = std::move(shape)](Bundle& bundle) {
    Lanes weight = 0;
    for (std::size_t row = 0; row < shape.size(); ++row) weight += bundle.rows[row] * shape[row];
    for (std::size_t row = 0; row < shape.size(); ++row) bundle.rows[row] -= weight * shape[row];
  };
}

}  // namespace

Result<void> add_mean_background(StepContext& context) {
  return context.line()->mean_trace().and_then(
      [&](std::vector<float> mean) { return add_subtraction(context, std::move(mean)); });
}

Result<void> add_median_background(StepContext& context) {
  const auto sample = sample_traces(*context.line());
  if (!sample) return failure(sample);
  std::vector<float> background = median_trace(*sample);
  const Axes& axes = context.info().axes;
  const auto record_ns = [&](int row) { return axes.in_file(0, row).sample * axes.sample_interval_ns; };
  const double down_to_ns =
      context.value(0, short_line_limit_ns(context).value_or(std::ceil(record_ns(sample->samples))));
  for (int row = 0; row < sample->samples; ++row) {
    const double faded =
        std::clamp((record_ns(row) - down_to_ns) / (fade_periods * context.traits().period_ns()), 0.0, 1.0);
    background[row] *= static_cast<float>(1 - faded);
  }
  return add_subtraction(context, std::move(background));
}

Result<void> add_moving_background(StepContext& context) {
  const double wavelength_m = context.traits().velocity_m_per_ns * context.traits().period_ns();
  const auto spacing_m = context.spacing_m();
  const double automatic = spacing_m ? moving_wavelengths * wavelength_m / *spacing_m : moving_traces_without_distance;
  const int half = static_cast<int>(context.value(0, 2 * std::round(automatic / 2) + 1)) / 2;
  const int widest = widest_margin(context.info().samples);
  if (half > widest) return context.refuse(text("the window is too wide; give at most {} traces.", 2 * widest + 1));
  return context.add_blocks([half](Radargram& stretch, int /*padding*/) { subtract_moving_mean(stretch, half); }, half);
}

Result<void> add_svd_background(StepContext& context) {
  auto sample = sample_traces(*context.line());
  if (!sample) return failure(sample);
  std::vector<Filter> removers(static_cast<std::size_t>(context.value(0, 1)));
  for (Filter& remover : removers) {
    remover = shape_remover(strongest_shape(*sample));
    filter_traces(remover, *sample);
  }
  return context.add(
      [removers = std::move(removers)](Bundle& bundle) {
        for (const Filter& remover : removers) remover(bundle);
      },
      Linearity::linear);
}

}  // namespace rootecho::process
