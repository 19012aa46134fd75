#include <cmath>

#include "process/filters.hpp"
#include "process/spectrum.hpp"
#include "process/steps/steps.hpp"

namespace rootecho::process {
namespace {

/// No curve amplifies by more than 120 dB.
constexpr double largest_gain = 1e6;
/// The fitted one stops at 50 dB: what lies further down is noise.
constexpr double largest_fitted_gain = 316;
constexpr int traces_for_decay = 192;
constexpr double decay_smoothing_periods = 4;
/// Short of levelling everything, so that noise at the bottom stays paler than echoes.
constexpr double automatic_strength = 0.85;
constexpr double automatic_total_db = 30;
constexpr double agc_share_of_record = 0.1;
/// Keeps silence silent; far below any instrument's least step.
constexpr float least_power = 1e-30F;

template <class GainAt>
Result<void> add_curve(StepContext& context, GainAt gain_at) {
  std::vector<float> curve(context.info().samples);
  for (int row = 0; row < std::ssize(curve); ++row)
    curve[row] = static_cast<float>(std::min(gain_at(row), largest_gain));
  return context.add(
      [curve = std::move(curve)](Bundle& bundle) {
        for (std::size_t row = 0; row < curve.size(); ++row) bundle.rows[row] = bounded(bundle.rows[row] * curve[row]);
      },
      Linearity::linear);
}

/// The RMS amplitude of each row, as a smooth curve that never rises with time. It passes over the rows' peaks, so
/// that quiet ground above a target is not blown up, and is level where the instrument applied gain already.
std::vector<double> fitted_decay(const Radargram& sample, double period_ns) {
  std::vector<double> decay(sample.samples);
  for (int column = 0; column < sample.traces; ++column) {
    const std::span<const float> trace = sample.trace(column);
    for (std::size_t row = 0; row < decay.size(); ++row) decay[row] += static_cast<double>(trace[row]) * trace[row];
  }
  const auto half_of = [&](double periods) {
    return
        [half = half_window(periods * period_ns, sample.axes.sample_interval_ns, sample.samples)](int) { return half; };
  };
  decay = smoothed(decay, half_of(1));
  for (int row = sample.samples - 2; row >= 0; --row) decay[row] = std::max(decay[row], decay[row + 1]);
  const double strongest = std::max<double>(decay.front(), least_power);
  for (double& power : decay) power = std::log(std::max(std::sqrt(power / strongest), 1 / largest_fitted_gain));
  decay = smoothed(decay, half_of(decay_smoothing_periods));
  for (double& logarithm : decay) logarithm = std::exp(logarithm);
  return decay;
}

}  // namespace

Result<void> add_decay_gain(StepContext& context) {
  const auto sample = sample_traces(*context.line(), traces_for_decay);
  if (!sample) return failure(sample);
  const std::vector<double> decay = fitted_decay(*sample, context.traits().period_ns());
  const double strength = context.value(0, automatic_strength);
  return add_curve(context, [&](int row) { return std::pow(decay.front() / decay[row], strength); });
}

Result<void> add_power_gain(StepContext& context) {
  const double power = context.value(0, 1);
  const Axes& axes = context.info().axes;
  return add_curve(context, [&](int row) { return std::pow(std::max(axes.time_ns(row), 0.0), power); });
}

Result<void> add_exponential_gain(StepContext& context) {
  const Axes& axes = context.info().axes;
  const double db_per_ns = context.value(0, automatic_total_db / (context.info().samples * axes.sample_interval_ns));
  return add_curve(context, [&](int row) { return std::pow(10.0, db_per_ns * std::max(axes.time_ns(row), 0.0) / 20); });
}

Result<void> add_agc(StepContext& context) {
  const double record_ns = context.info().samples * context.info().axes.sample_interval_ns;
  const double window_ns = context.value(0, agc_share_of_record * record_ns);
  const int half = half_window(window_ns, context.info().axes.sample_interval_ns, context.info().samples);
  return context.add(
      [half](Bundle& bundle) {
        const float share = 1.0F / static_cast<float>(2 * half + 1);
        with_moving_sum(
            bundle, half, [](const Lanes& row) { return row * row; },
            [share](const Lanes& row, const Lanes& sum) {
              return row / __builtin_elementwise_sqrt(sum * share + least_power);
            });
      },
      Linearity::other);
}

}  // namespace rootecho::process
