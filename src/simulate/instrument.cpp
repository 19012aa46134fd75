#include "simulate/instrument.hpp"

#include <algorithm>
#include <cmath>

#include "process/fft.hpp"
#include "radargram/random.hpp"
#include "simulate/section.hpp"

namespace rootecho::simulate {
namespace {

constexpr double traces_per_change_of_coupling = 3;
constexpr int traces_per_transform = 4;

float peak_of(const Radargram& radargram) {
  float peak = 0;
  for (const float value : radargram.values) peak = std::max(peak, std::abs(value));
  return peak;
}

void filter_lane(std::span<process::ComplexQuad> spectrum, int lane, std::span<const Complex> filter,
                 Complex delay_per_bin) {
  Complex delay = 1;
  for (std::size_t bin = 0; bin < spectrum.size(); ++bin, delay *= delay_per_bin) {
    const Complex filtered = Complex(spectrum[bin].real[lane], spectrum[bin].imag[lane]) * filter[bin] * delay;
    spectrum[bin].real[lane] = static_cast<float>(filtered.real());
    spectrum[bin].imag[lane] = static_cast<float>(filtered.imag());
  }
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
    filter[bin] = ringing * std::polar(1.0 / fft.length(), instrument.phase_deg * pi / 180);
  }

  Random random(seed_for(scene, Draws::timing));
  std::vector<process::Quad> signal(fft.length());
  std::vector<process::ComplexQuad> spectrum(fft.bins());
  for (int first = 0; first < radargram.traces; first += traces_per_transform) {
    const int lanes = std::min(traces_per_transform, radargram.traces - first);
    std::ranges::fill(signal, process::Quad(0));
    for (int lane = 0; lane < lanes; ++lane) {
      for (int sample = 0; sample < radargram.samples; ++sample)
        signal[sample][lane] = radargram.at(first + lane, sample);
    }
    fft.forward(signal, spectrum);
    for (int lane = 0; lane < lanes; ++lane)
      filter_lane(spectrum, lane, filter, lag(2 * pi * step_mhz / 1000 * instrument.jitter_ns * random.normal()));
    fft.backward(spectrum, signal);
    for (int lane = 0; lane < lanes; ++lane) {
      for (int sample = 0; sample < radargram.samples; ++sample)
        radargram.at(first + lane, sample) = signal[sample][lane];
    }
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
  std::vector<float> gains(radargram.samples);
  for (int sample = 0; sample < radargram.samples; ++sample)
    gains[sample] = static_cast<float>(std::pow(10, gain_db / 20 * sample / (radargram.samples - 1)));
  for (int trace = 0; trace < radargram.traces; ++trace)
    std::ranges::transform(radargram.trace(trace), gains, radargram.trace(trace).begin(), std::multiplies());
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
