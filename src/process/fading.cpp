#include "process/fading.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "process/spectrum.hpp"

namespace rootecho::process {
namespace {

constexpr int fewest_pairs = 50;
constexpr int pairs_enough = 512;

/// In a common soil; empty without distances.
std::optional<double> traces_a_wavelength(const Radargram& line, double period_ns) {
  constexpr double usual_m_per_ns = 0.1;
  return line.axes.trace_spacing_m.transform([&](double spacing_m) { return usual_m_per_ns * period_ns / spacing_m; });
}

/// A tenth of a wavelength: close enough for echoes, too far for most smoothing by the radar.
int neighbour_lag(const Radargram& line, double period_ns) {
  const double traces = traces_a_wavelength(line, period_ns).value_or(0) / 10;
  return static_cast<int>(std::clamp(std::round(traces), 1.0, static_cast<double>(line.traces)));
}

/// How alike neighbours are where echoes far outweigh the noise; empty if the line shows that nowhere.
/// What is left of the direct wave is smoother than echoes, so it stands in only where the ground gives none.
std::optional<double> clear_correlation(const Radargram& line, std::span<const double> alike, double period_ns) {
  constexpr double direct_wave_periods = 3, least_for_echoes = 0.3, least_for_direct_wave = 0.6;
  // With fewer, echoes would differ from trace to trace as noise does.
  constexpr double fewest_traces_a_wavelength = 4;
  const double first_row = std::clamp(line.axes.row_at(direct_wave_periods * period_ns), 0.0, line.samples - 1.0);
  const double of_echoes = std::ranges::max(alike.subspan(static_cast<std::size_t>(first_row)));
  if (of_echoes >= least_for_echoes) return of_echoes;
  const double of_all = std::ranges::max(alike);
  const bool close = traces_a_wavelength(line, period_ns) >= fewest_traces_a_wavelength;
  return close && of_all >= least_for_direct_wave ? std::optional(of_all) : std::nullopt;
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

  const std::optional<double> clear = clear_correlation(cleaned, alike, period_ns);
  if (!clear) return std::nullopt;
  // Clean sand over a stony layer is quiet but not out of reach, so the last echoes count.
  const auto last_heard = std::find_if(alike.rbegin(), alike.rend(), [&](double value) { return value > *clear / 2; });
  if (last_heard - alike.rbegin() <= period_rows) return std::nullopt;
  return std::max(0.0, cleaned.axes.time_ns(static_cast<double>(alike.rend() - last_heard)));
}

}  // namespace rootecho::process
