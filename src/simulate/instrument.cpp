#include "simulate/instrument.hpp"

#include <algorithm>
#include <cmath>

#include "process/fft.hpp"
#include "radargram/random.hpp"
#include "simulate/section.hpp"

namespace rootecho::simulate {
namespace {

constexpr double traces_per_change_of_coupling = 3;

float peak_of(const Radargram& radargram) {
  float peak = 0;
  for (const float value : radargram.values) peak = std::max(peak, std::abs(value));
  return peak;
}

void filter_traces(const Scene& scene, Radargram& radargram) {
  const Instrument& instrument = scene.instrument;
  // The padding leaves ringing room to die away.
  const process::RealFft fft(process::fast_length(2 * radargram.samples));
  const double step_mhz = fft.frequency_mhz(1, radargram.axes.sample_interval_ns);
  std::vector<Complex> filter(fft.bins());
  for (int bin = 1; bin < fft.bins(); ++bin) {
    const Complex half_cycle_later = lag(pi * bin * step_mhz / scene.antenna.frequency_mhz);
    const Complex ringing = (1 - instrument.ringing) / (1.0 + instrument.ringing * half_cycle_later);
    filter[bin] = ringing * std::polar(1.0, instrument.phase_deg * pi / 180);
  }

  Random random(seed_for(scene, Draws::timing));
  for (int trace = 0; trace < radargram.traces; ++trace) {
    std::vector<process::Complex> spectrum = fft.forward(radargram.trace(trace));
    const Complex delay_per_bin = lag(2 * pi * step_mhz / 1000 * instrument.jitter_ns * random.normal());
    Complex delay = 1;
    for (int bin = 0; bin < fft.bins(); ++bin, delay *= delay_per_bin) {
      spectrum[bin] *= process::Complex(filter[bin] * delay);
    }
    std::copy_n(fft.inverse(spectrum).begin(), radargram.samples, radargram.trace(trace).begin());
  }
}

void vary_coupling(const Scene& scene, Radargram& radargram) {
  for (int trace = 0; trace < radargram.traces; ++trace) {
    const double contact = smooth_noise(seed_for(scene, Draws::coupling), trace / traces_per_change_of_coupling, 0.25);
    const auto strength = static_cast<float>(std::exp(scene.instrument.coupling_variation * contact));
    for (float& value : radargram.trace(trace)) value *= strength;
  }
}

void add_noise(const Scene& scene, Radargram& radargram) {
  const double deviation = scene.instrument.noise * peak_of(radargram);
  Random random(seed_for(scene, Draws::noise));
  for (float& value : radargram.values) value += static_cast<float>(deviation * random.normal());
}

void apply_gain(double gain_db, Radargram& radargram) {
  for (int sample = 0; sample < radargram.samples; ++sample) {
    const auto gain = static_cast<float>(std::pow(10, gain_db / 20 * sample / (radargram.samples - 1)));
    for (int trace = 0; trace < radargram.traces; ++trace) radargram.at(trace, sample) *= gain;
  }
}

void clip(double fraction, Radargram& radargram) {
  const auto limit = static_cast<float>(fraction * peak_of(radargram));
  for (float& value : radargram.values) value = std::clamp(value, -limit, limit);
}

}  // namespace

void apply_instrument(const Scene& scene, Radargram& radargram) {
  const Instrument& instrument = scene.instrument;
  if (instrument.phase_deg != 0 || instrument.ringing > 0 || instrument.jitter_ns > 0) filter_traces(scene, radargram);
  if (instrument.coupling_variation > 0) vary_coupling(scene, radargram);
  if (instrument.noise > 0) add_noise(scene, radargram);
  if (instrument.gain_db > 0) apply_gain(instrument.gain_db, radargram);
  if (instrument.clip < 1) clip(instrument.clip, radargram);
}

}  // namespace rootecho::simulate
