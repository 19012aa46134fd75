#include "process/fading.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "process/spectrum.hpp"

namespace rootecho::process {
namespace {

constexpr int fewest_pairs = 16;
constexpr int pairs_enough = 512;
/// Where even the best rows are less alike than this, the traces are too far apart or the ground has no echoes.
constexpr double least_best_correlation = 0.6;

/// A tenth of a wavelength in a common soil: close enough for echoes, too far for most smoothing by the radar.
int neighbour_lag(const Radargram& line, double period_ns) {
  constexpr double usual_m_per_ns = 0.1, share_of_wavelength = 0.1;
  if (!line.axes.trace_spacing_m) return 1;
  const double traces = share_of_wavelength * usual_m_per_ns * period_ns / *line.axes.trace_spacing_m;
  return static_cast<int>(std::clamp(std::round(traces), 1.0, static_cast<double>(line.traces)));
}

/// For each row, from -1 to 1.
std::vector<double> sign_agreement(const Radargram& line, int lag) {
  const int pairs = line.traces - lag, every = std::max(1, pairs / pairs_enough);
  std::vector<int> votes(line.samples);
  int voters = 0;
  for (int column = 0; column < pairs; column += every, ++voters) {
    const std::span<const float> here = line.trace(column), beside = line.trace(column + lag);
    for (int row = 0; row < line.samples; ++row) {
      const float product = here[row] * beside[row];
      votes[row] += static_cast<int>(product > 0) - static_cast<int>(product < 0);
    }
  }
  std::vector<double> agreement(votes.begin(), votes.end());
  for (double& share : agreement) share /= voters;
  return agreement;
}

}  // namespace

std::optional<double> faded_ns(const Radargram& cleaned) {
  if (!cleaned.axes.timed || !cleaned.antenna.frequency_mhz) return std::nullopt;
  const double period_ns = std::min(1000 / *cleaned.antenna.frequency_mhz, cleaned.time_window_ns());
  const int lag = neighbour_lag(cleaned, period_ns);
  if (cleaned.traces - lag < fewest_pairs) return std::nullopt;
  const int period_rows = static_cast<int>(period_ns / cleaned.axes.sample_interval_ns);
  std::vector<double> alike = smoothed(sign_agreement(cleaned, lag), [&](int /*row*/) { return period_rows; });
  for (double& value : alike) value = std::sin(std::numbers::pi / 2 * value);

  const double best = std::ranges::max(alike);
  if (best < least_best_correlation) return std::nullopt;
  // Clean sand over a stony layer is quiet but not out of reach, so the last echoes count.
  const auto last_heard = std::find_if(alike.rbegin(), alike.rend(), [&](double value) { return value > best / 2; });
  if (last_heard - alike.rbegin() <= period_rows) return std::nullopt;
  return std::max(0.0, cleaned.axes.time_ns(static_cast<double>(alike.rend() - last_heard)));
}

}  // namespace rootecho::process
