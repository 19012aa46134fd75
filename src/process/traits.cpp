#include "process/traits.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>

#include "process/envelope.hpp"
#include "process/filters.hpp"
#include "process/spectrum.hpp"
#include "process/stage.hpp"
#include "radargram/statistics.hpp"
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
/// A peak this near the start is the edge of the record, unless nothing is stronger.
constexpr double edge_periods = 0.15;
constexpr double least_coherence = 0.6;
/// Among random echoes, the weakest tenth of the traces reach about half of the median.
constexpr double weakest_tenth = 0.1;
constexpr double least_steadiness = 0.75;
constexpr double latest_share_of_record = 0.6;
/// The ground lowers the frequency of echoes, and never raises it. Beyond these, noise or drift rules the spectrum.
constexpr double lowest_share_of_direct = 0.75;
constexpr double highest_share_of_direct = 1.1;
constexpr double direct_window_periods = 1.5;
constexpr float onset_share = 0.25F;

float strongest_within(std::span<const float> strength, int first, int last) {
  return std::ranges::max(strength.first(std::min<std::size_t>(last + 1, strength.size())).subspan(std::max(0, first)));
}

std::optional<int> first_arrival(const std::vector<float>& strength, int reach, int edge) {
  const auto rows = static_cast<int>(strength.size());
  const float strongest = std::ranges::max(strength);
  for (int row = 0; row < latest_share_of_record * rows; ++row) {
    if (strength[row] <= first_arrival_share * strongest || (row < edge && strength[row] < strongest)) continue;
    if (strength[row] == strongest_within(strength, row - 1, row + reach)) return row;
  }
  return std::nullopt;
}

bool is_steady(const Radargram& envelopes, int row, int reach) {
  std::vector<float> peaks(envelopes.traces);
  for (int column = 0; column < envelopes.traces; ++column) {
    peaks[column] = strongest_within(envelopes.trace(column), row - reach, row + reach);
  }
  return quantile(peaks, weakest_tenth) > least_steadiness * median(peaks);
}

/// Works on envelopes, so that drift from trace to trace does not cancel the wave.
std::optional<double> direct_wave_row(Radargram sample, double period_ns) {
  const auto rows_in = [&](double periods) {
    return half_window(2 * periods * period_ns, sample.axes.sample_interval_ns, sample.samples);
  };
  filter_traces(remove_dc, sample);
  filter_traces(dewow_filter(rows_in(drift_window_periods / 2)), sample);
  const Radargram envelopes = envelope(sample);
  const std::vector<float> usual = median_trace(envelopes);
  const auto row = first_arrival(usual, rows_in(pulse_half_length_periods), rows_in(edge_periods));
  if (!row) return std::nullopt;

  // Unlike echoes, a direct wave has the same shape in every trace or, where it drifts, the same strength.
  const bool coherent = envelope(median_trace(sample))[*row] > least_coherence * usual[*row];
  if (!coherent && !is_steady(envelopes, *row, rows_in(pulse_half_length_periods))) return std::nullopt;
  if (*row == 0 || *row + 1 == sample.samples) return *row;
  return *row + peak_offset(usual[*row - 1], usual[*row], usual[*row + 1]);
}

/// The centre frequency of what lies within a bell-shaped window about a row.
double frequency_about(Radargram sample, double row, double period_ns) {
  const double half_rows = direct_window_periods * period_ns / sample.axes.sample_interval_ns;
  filter_traces(
      [&](Bundle& bundle) {
        Lanes sum = 0;
        double weights = 0;
        const auto weight = [&](int at) { return static_cast<float>(std::exp(-std::pow((at - row) / half_rows, 4))); };
        for (int at = 0; at < bundle.samples(); ++at) {
          sum += bundle.rows[at] * weight(at);
          weights += weight(at);
        }
        const Lanes offset = sum / static_cast<float>(weights);
        for (int at = 0; at < bundle.samples(); ++at) bundle.rows[at] = (bundle.rows[at] - offset) * weight(at);
      },
      sample);
  return centre_frequency_mhz(power_spectrum(sample));
}

/// Each needs the other: the frequency of whole traces finds the direct wave, whose own frequency then corrects it.
Traits pulse_traits(const Radargram& sample) {
  Traits traits{.frequency_mhz = centre_frequency_mhz(power_spectrum(sample))};
  std::optional<double> row = direct_wave_row(sample, traits.period_ns());
  if (row) {
    const double direct_mhz = frequency_about(sample, *row, traits.period_ns());
    const double corrected_mhz =
        std::clamp(traits.frequency_mhz, lowest_share_of_direct * direct_mhz, highest_share_of_direct * direct_mhz);
    if (corrected_mhz != traits.frequency_mhz) row = direct_wave_row(sample, 1000 / corrected_mhz).value_or(*row);
    traits.frequency_mhz = corrected_mhz;
    traits.direct_wave_ns = *row * sample.axes.sample_interval_ns;
  }
  traits.frequency_mhz = tidy(traits.frequency_mhz);
  return traits;
}

/// Where each trace first reaches a good share of its strongest value, and that value.
struct Onsets {
  std::vector<double> times_ns;
  std::vector<double> strengths;
};

Onsets onsets_of(const Radargram& sample) {
  Onsets onsets;
  for (int column = 0; column < sample.traces; ++column) {
    const auto trace = sample.trace(column);
    const auto size = [offset = static_cast<float>(mean(trace))](float value) { return std::abs(value - offset); };
    const float strongest = std::ranges::max(trace | std::views::transform(size));
    const auto first = std::ranges::find_if(trace, [&](float value) { return value >= onset_share * strongest; }, size);
    onsets.times_ns.push_back(static_cast<double>(first - trace.begin()) * sample.axes.sample_interval_ns);
    onsets.strengths.push_back(strongest);
  }
  return onsets;
}

double spread_ns(const Onsets& onsets) { return quantile(onsets.times_ns, 0.9) - quantile(onsets.times_ns, 0.1); }

/// As antennas part, their traces start steadily later and weaker. Drift and topography only make them later.
bool antennas_part(const Onsets& onsets, double period_ns) {
  constexpr int fewest_traces = 8;
  // An onset may be the air wave's or the ground wave's, so they lie on no one line.
  constexpr double least_periods = 3, least_fading = 5, least_correlation = 0.7, least_fading_correlation = 0.5;
  const auto traces = std::views::iota(0, static_cast<int>(onsets.times_ns.size()));
  return traces.size() >= fewest_traces && spread_ns(onsets) > least_periods * period_ns &&
         quantile(onsets.strengths, 0.9) > least_fading * quantile(onsets.strengths, 0.1) &&
         std::abs(correlation(traces, onsets.times_ns)) > least_correlation &&
         correlation(onsets.times_ns, onsets.strengths | std::views::transform([](double strength) {
                                        return std::log(strength + std::numeric_limits<float>::min());
                                      })) < -least_fading_correlation;
}

/// A line whose background was removed has lost its direct wave, but what that left still ends the silence in all
/// traces at once.
std::optional<double> end_of_silence_ns(const Onsets& onsets, double period_ns) {
  constexpr double least_silent_periods = 2;
  const double onset_ns = median(onsets.times_ns);
  if (spread_ns(onsets) > period_ns || onset_ns < least_silent_periods * period_ns) return std::nullopt;
  return onset_ns;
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

Traits find_traits(Radargram sample, const ChannelInfo& info, const Settings& settings) {
  const Onsets onsets = onsets_of(sample);
  Traits traits = pulse_traits(sample);
  const bool is_picture = info.acquisition == Acquisition::picture;
  if (info.acquisition == Acquisition::gather || (!is_picture && antennas_part(onsets, traits.period_ns()))) {
    // Only the nearest trace shows the direct wave at the antennas' stated separation.
    if (onsets.strengths.back() > onsets.strengths.front()) {
      std::ranges::copy(sample.trace(sample.traces - 1), sample.values.begin());
    }
    sample.traces = 1;
    sample.values.resize(sample.samples);
    traits = pulse_traits(sample);
    traits.is_gather = true;
  }
  if (info.axes.timed && settings.frequency_mhz) traits.frequency_mhz = *settings.frequency_mhz;
  if (const auto permittivity = settings.permittivity ? settings.permittivity : info.header_permittivity) {
    traits.velocity_m_per_ns = velocity_from_permittivity(*permittivity);
  }

  traits.time_zero_ns = 0 - info.axes.start_ns;
  if (traits.direct_wave_ns) {
    const double separation_m = info.axes.timed ? info.antenna.separation_m.value_or(0) : 0;
    const double delay_ns = direct_wave_delay_ns(separation_m, settings.permittivity.value_or(common_permittivity));
    traits.time_zero_ns = tidy(*traits.direct_wave_ns - delay_ns);
  } else if (const auto onset_ns = end_of_silence_ns(onsets, traits.period_ns()); onset_ns && !is_picture) {
    traits.time_zero_ns = std::max(traits.time_zero_ns, tidy(*onset_ns));
  }
  traits.time_zero_ns = settings.time_zero_ns.value_or(traits.time_zero_ns);
  return traits;
}

}  // namespace rootecho::process
