#pragma once

#include <cmath>

namespace rootecho {

inline constexpr double light_m_per_ns = 0.299792458;
inline constexpr double metres_per_foot = 0.3048;
inline constexpr double metres_per_inch = 0.0254;

/// `imperial` has feet along the ground and inches for depth and size; `inches` has inches for all.
enum class Units { metric, imperial, inches };

[[nodiscard]] inline double velocity_from_permittivity(double permittivity) {
  return light_m_per_ns / std::sqrt(permittivity);
}

[[nodiscard]] inline double permittivity_from_velocity(double velocity_m_per_ns) {
  return (light_m_per_ns / velocity_m_per_ns) * (light_m_per_ns / velocity_m_per_ns);
}

}  // namespace rootecho
