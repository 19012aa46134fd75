#pragma once

#include <vector>

#include <Eigen/Core>

#include "radargram/radargram.hpp"
#include "simulate/band.hpp"

namespace rootecho::fit {

/// The model is computed up to this multiple of the centre frequency, and the data are filtered to match.
inline constexpr double band_over_centre = 2.7;

/// A line as the waveform fit sees it: about ten samples a period, without its background.
/// It is made from raw traces, so no step of the recipe, and no gain, distorts the echoes.
class Echoes {
 public:
  /// `raw` needs distances and a frequency. `direct_wave_ns` is on its time axis.
  Echoes(const Radargram& raw, double direct_wave_ns);

  /// What no fitted target explains yet; one column a trace.
  Eigen::ArrayXXf residual;
  /// 0 where a sample is clipped, and 1 elsewhere.
  Eigen::ArrayXXf usable;
  Axes axes;
  std::vector<double> positions_m;
  double period_ns;
  double separation_m;

  /// Moves the median trace from the residual to the background. It gets better as targets are subtracted.
  void remove_background();

  /// Takes the pulse to be what would give this line's direct wave on such ground. That fixes its shape, its ringing
  /// and time zero together. The background is not used beyond `clean_ns`.
  void estimate_pulse(double permittivity, double clean_ns);
  /// Takes it to be a Ricker pulse at time zero, for each echo to turn and tilt. On real lines that explains more.
  void assume_plain_pulse();
  [[nodiscard]] simulate::Spectra pulse_spectrum(const simulate::Band& band) const;
  [[nodiscard]] simulate::Band band_covering(double start_ns, double end_ns) const;

 private:
  double direct_wave_ns_;
  Eigen::ArrayXf background_;
  std::vector<float> pulse_;
};

}  // namespace rootecho::fit
