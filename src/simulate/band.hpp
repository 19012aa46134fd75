#pragma once

#include <complex>
#include <span>
#include <vector>

#include <Eigen/Core>

#include "project/scene.hpp"
#include "simulate/matrix.hpp"
#include "simulate/waves.hpp"

namespace rootecho::simulate {

/// One row a frequency of a Band, one column a trace.
using Spectra = Eigen::Array<std::complex<float>, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The frequencies at which a stretch of time is computed.
///
/// They are complex, w - i damping, which is to say that traces are weighted by exp(-damping t) before the Fourier
/// transform (Bouchon's discrete wavenumber method). Whatever rings on past the stretch therefore wraps around
/// weakened, and convolution is still a product of spectra. Whatever arrives before `start_ns` wraps around
/// strengthened, so start before the first echo does.
struct Band {
  double start_ns = 0;
  /// The transform's period.
  double duration_ns = 1;
  /// Late arrivals wrap around weakened by exp(-damping). It must be above 0; errors late in the stretch grow
  /// with it.
  double damping = 3;
  int count = 0;

  /// For times from `start_ns` to `end_ns`. Three times the centre frequency holds all but 1% of a Ricker pulse.
  /// The cost of an echo grows with the square of the stretch and the cube of `highest_mhz`.
  [[nodiscard]] static Band covering(double start_ns, double end_ns, double highest_mhz);

  /// In radians per nanosecond. They lie half a step off the multiples of the step, which avoids zero.
  [[nodiscard]] Complex frequency(int index) const { return Complex(2 * pi * (index + 0.5), -damping) / duration_ns; }
  [[nodiscard]] double end_ns() const { return start_ns + duration_ns; }
};

/// Carries traces between a band and evenly spaced times within it. Make it once and use it often.
class BandTransform {
 public:
  BandTransform(const Band& band, double first_time_ns, double interval_ns, int samples);

  /// Trace after trace. The spectra may have fewer rows than the band has frequencies.
  [[nodiscard]] std::vector<float> traces(const Spectra& spectra) const;
  /// The inverse: the integral of trace(t) exp(-i w t) dt, with nothing outside the samples.
  [[nodiscard]] Spectra spectra(std::span<const float> traces) const;

 private:
  /// Two rows a frequency, for the real and the imaginary part; one column a sample.
  Matrix to_time_;
  /// Its counterpart, one row a sample.
  Matrix to_frequency_;
};

/// Moves one trace later.
void delay_trace(Spectra& spectra, int trace, const Band& band, double delay_ns);

/// The antenna's current in amperes, which peaks (or, for a monocycle, crosses zero) at time 0.
[[nodiscard]] double pulse_current(Wavelet wavelet, double frequency_mhz, double time_ns);

/// What turns the responses of fast_echo.hpp into volts per metre for that current: -w mu / 4 times its spectrum.
/// One column; use `response.colwise() * pulse.col(0)`.
[[nodiscard]] Spectra pulse_spectrum(Wavelet wavelet, double frequency_mhz, const Band& band);

}  // namespace rootecho::simulate
