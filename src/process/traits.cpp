#include "process/traits.hpp"

#include <algorithm>
#include <cmath>

#include "process/envelope.hpp"
#include "process/filters.hpp"
#include "process/spectrum.hpp"
#include "process/stage.hpp"
#include "radargram/units.hpp"

namespace rootecho::process {
namespace {

/// The header's permittivity is too often a default to move time zero by.
constexpr double common_permittivity = 6;
/// Long enough to leave the pulse's shape alone.
constexpr double drift_window_periods = 3;
/// Gain in the instrument can make later ringing stronger than the direct wave, which is the first above this share.
constexpr double first_arrival_share = 0.35;
constexpr double pulse_half_length_periods = 0.6;
/// A direct wave is alike in every trace, and is not faint beside the echoes.
constexpr double least_coherence = 0.5;
constexpr double least_share_of_strongest = 0.15;
constexpr double latest_share_of_record = 0.6;

std::vector<float> mean_envelope(const Radargram& sample) {
  const Radargram envelopes = envelope(sample);
  std::vector<float> mean(sample.samples);
  for (int column = 0; column < sample.traces; ++column) {
    for (int row = 0; row < sample.samples; ++row)
      mean[row] += envelopes.at(column, row) / static_cast<float>(sample.traces);
  }
  return mean;
}

/// The top of the parabola through a peak and its neighbours.
double between_rows(const std::vector<float>& values, int peak) {
  if (peak == 0 || peak + 1 == std::ssize(values)) return peak;
  const double before = values[peak - 1], after = values[peak + 1], bend = before - 2.0 * values[peak] + after;
  return bend < 0 ? peak + std::clamp((before - after) / (2 * bend), -0.5, 0.5) : peak;
}

std::optional<double> direct_wave_row(Radargram sample, double period_ns) {
  const double interval_ns = sample.axes.sample_interval_ns;
  process::apply(remove_dc, sample);
  process::apply(dewow_filter(half_window(drift_window_periods * period_ns, interval_ns, sample.samples)), sample);
  const std::vector<float> shared = envelope(median_trace(sample)), overall = mean_envelope(sample);

  const float threshold = static_cast<float>(first_arrival_share) * std::ranges::max(shared);
  auto peak = std::ranges::find_if(shared, [&](float value) { return value >= threshold; });
  const std::ptrdiff_t reach = half_window(2 * pulse_half_length_periods * period_ns, interval_ns, sample.samples);
  for (auto last = shared.end(); peak != last;) {
    last = peak;
    peak = std::max_element(peak, peak + std::min(reach + 1, shared.end() - peak));
  }
  const auto row = static_cast<int>(peak - shared.begin());
  const bool found = *peak > least_coherence * overall[row] &&
                     *peak > least_share_of_strongest * std::ranges::max(overall) &&
                     row < latest_share_of_record * sample.samples;
  return found ? std::optional(between_rows(shared, row)) : std::nullopt;
}

}  // namespace

double direct_wave_delay_ns(double separation_m, double permittivity) {
  return separation_m / velocity_from_permittivity((1 + permittivity) / 2);
}

double tidy(double value) {
  if (!std::isnormal(value)) return 0;
  const int decimals = 3 - static_cast<int>(std::floor(std::log10(std::abs(value))));
  const double scale = std::pow(10.0, std::abs(decimals));
  return decimals >= 0 ? std::round(value * scale) / scale : std::round(value / scale) * scale;
}

Traits find_traits(const Radargram& sample, const ChannelInfo& info, const Settings& settings) {
  Traits traits;
  const double found_mhz = tidy(centre_frequency_mhz(power_spectrum(sample)));
  traits.frequency_mhz = info.axes.timed ? settings.frequency_mhz.value_or(found_mhz) : found_mhz;
  if (const auto permittivity = settings.permittivity ? settings.permittivity : info.header_permittivity) {
    traits.velocity_m_per_ns = velocity_from_permittivity(*permittivity);
  }

  traits.time_zero_ns = 0 - info.axes.start_ns;
  if (const auto row = direct_wave_row(sample, 1000 / found_mhz)) {
    traits.direct_wave_ns = *row * info.axes.sample_interval_ns;
    const double separation_m = info.axes.timed ? info.antenna.separation_m.value_or(0) : 0;
    const double delay_ns = direct_wave_delay_ns(separation_m, settings.permittivity.value_or(common_permittivity));
    traits.time_zero_ns = tidy(*traits.direct_wave_ns - delay_ns);
  }
  traits.time_zero_ns = settings.time_zero_ns.value_or(traits.time_zero_ns);
  return traits;
}

}  // namespace rootecho::process
