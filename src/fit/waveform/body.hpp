#pragma once

#include <cmath>
#include <optional>

#include "fit/hyperbola.hpp"
#include "radargram/units.hpp"
#include "simulate/cylinder.hpp"

namespace rootecho::fit {

inline constexpr double water_permittivity = 81;
/// Anything above this is taken for water.
inline constexpr double wettest_wood_permittivity = 55;

/// From this radius a cylinder's top is flat enough to show in its hyperbola.
inline constexpr double wide_wavelengths = 0.5;

/// A cylinder as the waveform fit describes it, with what else shapes its echo.
struct Body {
  /// The echo of its top.
  Hyperbola curve;
  /// Empty for metal.
  std::optional<double> permittivity;
  /// Offsets count this much: below 1 for an oblique crossing, and near 1 for uneven soil or an inexact wheel.
  double stretch = 1;
  /// Its hyperbola then says nothing of the velocity.
  bool oblique = false;
  /// Free, as the instrument's gain is unknown.
  double amplitude = 0;
  /// Of the echo against the direct wave, which leaves a real antenna by another side.
  double phase = 0;
  /// Gain less the soil's loss, per period.
  double growth = 0;
  /// The echo's spectrum is the model's times exp(tilt L - ringing L^2), where L is the logarithm of the frequency over
  /// the centre's. A real antenna is a point, not a line, has a band of its own, and the ground takes high frequencies.
  double tilt = 0;
  double ringing = 0;
  /// A real antenna's narrower beam weakens a ray by exp(-narrowing sin^2 of its angle).
  double narrowing = 0;

  [[nodiscard]] double along_m(double position_m) const {
    return curve.position_m + (position_m - curve.position_m) * stretch;
  }
  [[nodiscard]] double time_ns(double position_m) const { return curve.time_ns(along_m(position_m)); }
  [[nodiscard]] double sine_squared(double position_m) const {
    const double offset_m = along_m(position_m) - curve.position_m, centre_m = curve.centre_depth_m();
    return offset_m * offset_m / (offset_m * offset_m + centre_m * centre_m + std::pow(curve.separation_m / 2, 2));
  }
  /// How much later than the top's echo that of the far side comes.
  [[nodiscard]] double far_side_delay_ns() const {
    return permittivity ? 4 * curve.radius_m / velocity_from_permittivity(*permittivity) : 0;
  }
  [[nodiscard]] simulate::Cylinder cylinder() const {
    const auto filling = permittivity.transform([](double value) { return simulate::Medium{value}; });
    return {curve.depth_m(), curve.radius_m, filling};
  }
};

}  // namespace rootecho::fit
