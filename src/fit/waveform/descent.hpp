#pragma once

#include "fit/solver.hpp"
#include "fit/waveform/antenna_model.hpp"
#include "fit/waveform/window.hpp"

namespace rootecho::fit {

/// Radius, permittivity, velocity and stretch are fitted as logarithms.
enum Parameter {
  position,
  apex_time,
  radius,
  permittivity,
  velocity,
  stretch,
  phase,
  growth,
  tilt,
  ringing,
  narrowing,
  amplitude,
  parameter_count
};
using Covariance = Eigen::Matrix<double, parameter_count, parameter_count>;

struct DescentOptions {
  int steps = 1;
  /// Whether radius and material may change.
  bool resizes = true;
  /// Its deviation is a fraction; 0 holds the velocity and frees the stretch instead.
  Prior velocity_m_per_ns;
  AntennaModel antenna;
  /// How far, as a fraction, a body may move before the waves about it are computed again.
  double leeway = 0;
};

struct BodyFit {
  Body body;
  /// Minus the logarithm of the posterior; comparable between fits in one window.
  double cost = 0;
  /// The share of the window's energy that the model accounts for.
  double explained = 0;
  Covariance covariance = Covariance::Identity();
  /// What this echo says of the velocity without the prior, its deviation a fraction; empty if that is next to nothing.
  std::optional<Prior> velocity_m_per_ns;

  [[nodiscard]] double error(Parameter parameter) const { return std::sqrt(covariance(parameter, parameter)); }
};

/// Gauss-Newton on N/2 log(residual energy) plus priors, where N counts the window's independent values; the noise is
/// thus whatever the model leaves unexplained. `data` is the window's part of the residual. What is level across the
/// window is left out of the comparison: on a short or crowded line the background has taken much of it.
[[nodiscard]] BodyFit descend(Window& window, const Eigen::ArrayXXf& data, const Body& start,
                              const DescentOptions& options);

}  // namespace rootecho::fit
