#include "simulate/band.hpp"

#include <algorithm>
#include <cmath>

namespace rootecho::simulate {
namespace {

/// Keeps the times asked for away from the period's end, where errors are largest.
constexpr double period_over_stretch = 1.15;

/// The pulses derive from the Gaussian exp(-(rate t)^2), at the rate that puts their spectrum's peak on the frequency.
double gaussian_rate(Wavelet wavelet, double frequency_mhz) {
  return pi * frequency_mhz / 1000 * (wavelet == Wavelet::ricker ? 1 : std::numbers::sqrt2);
}

/// Scales -u exp(-u^2) to a peak of 1.
const double monocycle_scale = std::sqrt(2 * std::numbers::e);

}  // namespace

Band Band::covering(double start_ns, double end_ns, double highest_mhz) {
  const double duration_ns = period_over_stretch * (end_ns - start_ns);
  return {.start_ns = start_ns,
          .duration_ns = duration_ns,
          .count = static_cast<int>(std::ceil(highest_mhz / 1000 * duration_ns))};
}

BandTransform::BandTransform(const Band& band, double first_time_ns, double interval_ns, int samples)
    : to_time_(2 * band.count, samples), to_frequency_(samples, 2 * band.count) {
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index);
    const Complex step = lag(frequency * interval_ns);
    Complex kernel = lag(frequency * first_time_ns);
    for (int sample = 0; sample < samples; ++sample, kernel *= step) {
      const Complex forward = kernel * interval_ns, backward = inverse(kernel) * (2 / band.duration_ns);
      const int real = 2 * index, imag = real + 1;
      to_frequency_.row(sample)[real] = static_cast<float>(forward.real());
      to_frequency_.row(sample)[imag] = static_cast<float>(forward.imag());
      to_time_.row(real)[sample] = static_cast<float>(backward.real());
      to_time_.row(imag)[sample] = static_cast<float>(-backward.imag());
    }
  }
}

std::vector<float> BandTransform::traces(const Spectra& spectra) const {
  Matrix parts(static_cast<int>(spectra.cols()), 2 * static_cast<int>(spectra.rows()));
  for (int trace = 0; trace < parts.rows(); ++trace) {
    for (Eigen::Index index = 0; index < spectra.rows(); ++index) {
      parts.row(trace)[2 * index] = spectra(index, trace).real();
      parts.row(trace)[2 * index + 1] = spectra(index, trace).imag();
    }
  }
  const Matrix product = parts * to_time_;
  std::vector<float> values;
  values.reserve(static_cast<std::size_t>(product.rows()) * product.columns());
  for (int trace = 0; trace < product.rows(); ++trace) {
    values.insert(values.end(), product.row(trace).begin(), product.row(trace).end());
  }
  return values;
}

Spectra BandTransform::spectra(std::span<const float> traces) const {
  const auto samples = static_cast<std::size_t>(to_frequency_.rows());
  Matrix padded(static_cast<int>(traces.size() / samples), to_frequency_.rows());
  for (int trace = 0; trace < padded.rows(); ++trace) {
    std::ranges::copy(traces.subspan(trace * samples, samples), padded.row(trace).begin());
  }
  const Matrix parts = padded * to_frequency_;
  Spectra result(parts.columns() / 2, parts.rows());
  for (int trace = 0; trace < parts.rows(); ++trace) {
    for (Eigen::Index index = 0; index < result.rows(); ++index) {
      result(index, trace) = {parts.row(trace)[2 * index], parts.row(trace)[2 * index + 1]};
    }
  }
  return result;
}

void delay_trace(Spectra& spectra, int trace, const Band& band, double delay_ns) {
  const std::complex<float> step(lag((band.frequency(1) - band.frequency(0)) * delay_ns));
  std::complex<float> factor(lag(band.frequency(0) * delay_ns));
  for (Eigen::Index index = 0; index < spectra.rows(); ++index, factor *= step) spectra(index, trace) *= factor;
}

double pulse_current(Wavelet wavelet, double frequency_mhz, double time_ns) {
  const double phase = gaussian_rate(wavelet, frequency_mhz) * time_ns;
  return (wavelet == Wavelet::ricker ? 1 - 2 * phase * phase : -monocycle_scale * phase) * std::exp(-phase * phase);
}

Spectra pulse_spectrum(Wavelet wavelet, double frequency_mhz, const Band& band) {
  const double rate = gaussian_rate(wavelet, frequency_mhz);
  Spectra spectrum(band.count, 1);
  for (int index = 0; index < band.count; ++index) {
    const Complex frequency = band.frequency(index), scaled = frequency / (2 * rate);
    const Complex gaussian = std::sqrt(pi) / rate * std::exp(-scaled * scaled);
    const Complex shape = wavelet == Wavelet::ricker ? 2.0 * scaled * scaled : monocycle_scale * imaginary * scaled;
    spectrum(index, 0) = std::complex<float>(-vacuum_permeability / 4 * frequency * shape * gaussian);
  }
  return spectrum;
}

}  // namespace rootecho::simulate
