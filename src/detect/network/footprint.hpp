#pragma once

#include <cmath>
#include <numbers>
#include <optional>

#include "radargram/units.hpp"

namespace rootecho::detect::network {

/// The radius from the energy footprint (Chang et al. 2009). The beam is E = 2 (wavelength / 4 + depth /
/// sqrt(permittivity + 1)) wide at the target, and a hyperbola of width L exceeds that by the target's
/// circumference: R = (L - E) / (2 pi). Empty where it does not exceed it.
[[nodiscard]] inline std::optional<double> footprint_radius_m(double width_m, double depth_m, double velocity_m_per_ns,
                                                              double period_ns) {
  const double beam_m =
      2 * (velocity_m_per_ns * period_ns / 4 + depth_m / std::sqrt(permittivity_from_velocity(velocity_m_per_ns) + 1));
  if (!(width_m > beam_m)) return std::nullopt;
  return (width_m - beam_m) / (2 * std::numbers::pi);
}

}  // namespace rootecho::detect::network
