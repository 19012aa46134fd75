#pragma once

#include "detect/echo_image.hpp"

namespace rootecho::detect {

/// Closer to the apex than this moveout, in periods, a hyperbola cannot be told from a flat layer.
inline constexpr double apex_moveout = 0.15;

/// What is expected of an echo at one place on its hyperbola.
struct ArmPoint {
  double time_ns = 0;
  /// Relative to the apex.
  float strength = 1;
  /// An antenna on the ground sends its slanting rays with a lead in phase, in radians.
  float phase_lead = 0;
};

[[nodiscard]] ArmPoint arm_point(const EchoImage& image, const fit::Hyperbola& curve, double along_m);

/// How much of a hyperbola is used: up to a moveout in periods, and up to a slope of the ray from the vertical.
struct Aperture {
  double moveout = 0;
  double ray_slope = 0;
};

/// From the apex to either end of the aperture.
[[nodiscard]] double reach_m(const EchoImage& image, const fit::Hyperbola& curve, const Aperture& aperture);

}  // namespace rootecho::detect
