#include "fit/waveform/echoes.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/statistics.hpp"
#include "simulate/fast_echo.hpp"

namespace rootecho::fit {
namespace {

using simulate::pi;

constexpr double samples_per_period = 9;
constexpr double cutoff_over_centre = 2.0;
/// Samples this near the largest of the line may be clipped.
constexpr float clipped_fraction = 0.98F;
/// The pulse is kept from this many periods before time zero to this many after, fading over the last.
constexpr double pulse_lead_periods = 2;
constexpr double pulse_tail_periods = 3;
constexpr double shortest_tail_periods = 1.5;
/// Low, because the filtered pulse starts a little early, and what comes early wraps around strengthened.
constexpr double band_damping = 2;

/// A Hann-windowed sinc, two periods long.
Eigen::ArrayXf low_pass(double period_samples) {
  const int half = static_cast<int>(period_samples);
  const Eigen::ArrayXd periods = Eigen::ArrayXd::LinSpaced(2 * half + 1, -half, half) / period_samples;
  const Eigen::ArrayXd taps = periods.unaryExpr([](double at) {
    const double angle = 2 * pi * cutoff_over_centre * at;
    return (at == 0 ? 1 : std::sin(angle) / angle) * (1 + std::cos(pi * at));
  });
  return (taps / taps.sum()).cast<float>();
}

}  // namespace

Echoes::Echoes(const Radargram& raw, double direct_wave_ns)
    : axes(raw.axes),
      period_ns(1000 / *raw.antenna.frequency_mhz),
      separation_m(raw.antenna.separation_m.value_or(0)),
      direct_wave_ns_(direct_wave_ns) {
  const double period_samples = period_ns / raw.axes.sample_interval_ns;
  const int stride = std::max(1, static_cast<int>(period_samples / samples_per_period));
  axes.sample_interval_ns *= stride;
  axes.step.sample *= stride;

  const Eigen::ArrayXf taps = low_pass(period_samples);
  const Eigen::Index half = taps.size() / 2, rows = (raw.samples - 1) / stride + 1;
  const Eigen::Map<const Eigen::ArrayXXf> samples(raw.values.data(), raw.samples, raw.traces);
  const float clip_level = clipped_fraction * samples.abs().maxCoeff();
  residual.resize(rows, raw.traces);
  usable.resize(rows, raw.traces);
  Eigen::ArrayXf padded(raw.samples + 2 * half);
  for (int trace = 0; trace < raw.traces; ++trace) {
    padded << Eigen::ArrayXf::Constant(half, samples(0, trace)), samples.col(trace),
        Eigen::ArrayXf::Constant(half, samples(raw.samples - 1, trace));
    for (Eigen::Index row = 0; row < rows; ++row) {
      residual(row, trace) = (padded.segment(row * stride, taps.size()) * taps).sum();
      usable(row, trace) = std::abs(samples(row * stride, trace)) < clip_level ? 1 : 0;
    }
    positions_m.push_back(*raw.axes.position_m(trace));
  }
  background_ = Eigen::ArrayXf::Zero(rows);
  remove_background();
}

void Echoes::remove_background() {
  for (Eigen::Index row = 0; row < residual.rows(); ++row) {
    const auto level = static_cast<float>(median(std::vector(residual.row(row).begin(), residual.row(row).end())));
    residual.row(row) -= level;
    background_[row] += level;
  }
}

simulate::Band Echoes::band_covering(double start_ns, double end_ns) const {
  simulate::Band band = simulate::Band::covering(start_ns, end_ns, band_over_centre * 1000 / period_ns);
  band.damping = band_damping;
  return band;
}

void Echoes::estimate_pulse(double permittivity, double clean_ns) {
  const double interval_ns = axes.sample_interval_ns;
  const double end_ns = direct_wave_ns_ + std::clamp(clean_ns - direct_wave_ns_, shortest_tail_periods * period_ns,
                                                     pulse_tail_periods * period_ns);
  const double start_ns = std::max(axes.start_ns, -pulse_lead_periods * period_ns);
  const auto first = std::min(static_cast<Eigen::Index>(std::ceil(axes.row_at(start_ns))), background_.size() - 1);
  const auto count = std::clamp<Eigen::Index>(std::lround(axes.row_at(end_ns)) - first, 1, background_.size() - first);
  const Eigen::ArrayXf times_ns = axes.time_ns(first) + interval_ns * Eigen::ArrayXf::LinSpaced(count, 0, count - 1);
  const Eigen::ArrayXf taper = ((end_ns - times_ns) / period_ns).min(1.0F).max(0.01F);
  // An antenna radiates nothing at zero frequency, so any mean is the receiver's drift.
  const Eigen::ArrayXf segment = background_.segment(first, count);
  const Eigen::ArrayXf direct = (segment - (segment * taper).sum() / taper.sum()) * taper;

  const simulate::Band band = band_covering(-(pulse_lead_periods + 1) * period_ns, end_ns + period_ns);
  const simulate::Ground ground{{{0, {permittivity}}}, separation_m};
  const simulate::Spectra response = simulate::stratum_response(ground, 0, band);
  const simulate::Spectra recorded = simulate::BandTransform(band, times_ns[0], interval_ns, static_cast<int>(count))
                                         .spectra({direct.data(), direct.data() + count});
  // The air wave and the ground wave may cancel at some frequency.
  const float water_level = 0.002F * response.abs2().mean();
  const int samples = static_cast<int>((pulse_lead_periods + pulse_tail_periods) * period_ns / interval_ns);
  pulse_ = simulate::BandTransform(band, -pulse_lead_periods * period_ns, interval_ns, samples)
               .traces(recorded * response.conjugate() / (response.abs2() + water_level));
}

void Echoes::assume_plain_pulse() {
  pulse_.resize(static_cast<std::size_t>(2 * pulse_lead_periods * period_ns / axes.sample_interval_ns));
  for (int sample = 0; float& value : pulse_) {
    const double time_ns = sample++ * axes.sample_interval_ns - pulse_lead_periods * period_ns;
    value = static_cast<float>(simulate::pulse_current(Wavelet::ricker, 1000 / period_ns, time_ns));
  }
}

simulate::Spectra Echoes::pulse_spectrum(const simulate::Band& band) const {
  const int samples = static_cast<int>(pulse_.size());
  return simulate::BandTransform(band, -pulse_lead_periods * period_ns, axes.sample_interval_ns, samples)
      .spectra(pulse_);
}

}  // namespace rootecho::fit
