#include "process/spectrum.hpp"

#include <cmath>
#include <numbers>

#include "process/filters.hpp"

namespace rootecho::process {
namespace {

/// The direct wave comes early, so the start fades over fewer samples than the end.
constexpr double faded_start = 0.01;
constexpr double faded_end = 0.15;
/// Bins of the doubled transform below this are under three cycles a trace: drift, never a pulse.
constexpr int lowest_bin = 6;
/// The search weighs power by frequency up to this share of the band; above it, that would favour white noise.
constexpr double weighted_band = 0.25;
constexpr int smoothing_divisor = 4;

float fade(double share) { return static_cast<float>(0.5 - 0.5 * std::cos(std::numbers::pi * std::min(share, 1.0))); }

}  // namespace

Spectrum power_spectrum(const Radargram& radargram, int length) {
  const int samples = radargram.samples;
  const RealFft fft(length > 0 ? length : fast_length(2 * samples));
  std::vector<float> window(samples);
  for (int row = 0; row < samples; ++row) {
    const double along = (row + 0.5) / samples;
    window[row] = fade(along / faded_start) * fade((1 - along) / faded_end);
  }
  Spectrum spectrum{fft.frequency_mhz(1, radargram.axes.sample_interval_ns), std::vector<double>(fft.bins())};
  Bundle bundle;
  std::vector<Quad> signal(fft.length());
  std::vector<ComplexQuad> bins(fft.bins());
  for (int column = 0; column < radargram.traces; column += quad_size) {
    const int count = std::min(quad_size, radargram.traces - column), group = column % lane_count / quad_size;
    if (group == 0) {
      bundle.load(traces_of(radargram, column, std::min(lane_count, radargram.traces - column)), samples);
      remove_dc(bundle);
    }
    for (int row = 0; row < samples; ++row) signal[row] = bundle.quad(row, group) * window[row];
    fft.forward(signal, bins);
    for (int bin = 0; bin < fft.bins(); ++bin) {
      for (int lane = 0; lane < count; ++lane) {
        const double real = bins[bin].real[lane], imag = bins[bin].imag[lane];
        spectrum.power[bin] += (real * real + imag * imag) / radargram.traces;
      }
    }
  }
  return spectrum;
}

double centre_frequency_mhz(const Spectrum& spectrum) {
  const auto bins = static_cast<int>(spectrum.power.size());
  const int lowest = std::min(lowest_bin, bins / 2);
  std::vector<double> weighted(bins);
  for (int bin = lowest; bin < bins; ++bin) {
    weighted[bin] = spectrum.power[bin] * std::min<double>(bin, weighted_band * bins);
  }
  weighted = smoothed(weighted, [](int bin) { return bin / smoothing_divisor; });
  const auto peak = static_cast<int>(std::max_element(weighted.begin() + lowest, weighted.end()) - weighted.begin());

  // The geometric mean of the octaves either side.
  double sum = 0, logarithms = 0;
  for (int bin = std::max(lowest, peak / 2); bin < std::min(bins, 2 * peak); ++bin) {
    sum += spectrum.power[bin];
    logarithms += spectrum.power[bin] * std::log(bin);
  }
  return spectrum.step_mhz * (sum > 0 ? std::exp(logarithms / sum) : std::max(1.0, weighted_band * bins));
}

}  // namespace rootecho::process
