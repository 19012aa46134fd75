#pragma once

#include <span>

#include "fit/hyperbola.hpp"

namespace rootecho::fit {

/// Slower than in water, which nothing in the ground is.
inline constexpr double slowest_m_per_ns = 0.03;

/// A point on an echo. A weight of 1 makes it one independent measurement.
struct Pick {
  double position_m = 0;
  double time_ns = 0;
  double weight = 1;
};

/// What is expected of a value before the picks are seen.
struct Prior {
  double value = 0;
  double deviation = 1;
};

struct FitOptions {
  /// Of a good pick. One that is off by several times this hardly counts.
  double pick_error_ns = 0.05;
  /// Its deviation is a fraction of the value.
  Prior velocity_m_per_ns{0.1, 1};
  Prior radius_m{0, 1};
  double least_radius_m = 0;
  int iterations = 20;
};

struct FitSummary {
  Hyperbola curve;
  /// Of the picks that count.
  double misfit_ns = 0;
  /// Standard errors; that of velocity is a fraction of it.
  double velocity_error = 0;
  double radius_error_m = 0;
};

/// Least squares with Cauchy's loss, by Levenberg-Marquardt steps from `start`. The radius stays above its least
/// value and the velocity between the slowest and that of light. With too few picks the priors decide.
[[nodiscard]] FitSummary fit_hyperbola(std::span<const Pick> picks, const Hyperbola& start, const FitOptions& options);

}  // namespace rootecho::fit
