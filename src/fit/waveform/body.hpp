#pragma once

#include <cmath>
#include <optional>

#include "fit/hyperbola.hpp"
#include "radargram/units.hpp"
#include "simulate/cylinder.hpp"

namespace rootecho::fit {

/// A cylinder as the waveform fit describes it, with what else shapes its echo.
struct Body {
  /// The echo of its top.
  Hyperbola curve;
  /// Empty for metal.
  std::optional<double> permittivity;
  /// Offsets count this much: below 1 for an oblique crossing, and near 1 for uneven soil or an inexact wheel.
  double stretch = 1;
  /// Free, as the instrument's gain is unknown.
  double amplitude = 0;
  /// Of the echo against the direct wave, which leaves a real antenna by another side.
  double phase = 0;
  /// Gain less the soil's loss, per period.
  double growth = 0;

  [[nodiscard]] double along_m(double position_m) const {
    return curve.position_m + (position_m - curve.position_m) * stretch;
  }
  [[nodiscard]] double time_ns(double position_m) const { return curve.time_ns(along_m(position_m)); }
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
