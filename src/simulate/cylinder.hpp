#pragma once

#include <optional>
#include <vector>

#include "project/scene.hpp"
#include "simulate/waves.hpp"

namespace rootecho::simulate {

/// An endless cylinder along the electric field.
struct Cylinder {
  /// To the top.
  double depth_m = 0;
  double radius_m = 0;
  /// Empty for metal.
  std::optional<Medium> filling;
  /// Thickness of a plastic wall around the filling, within the radius.
  double wall_m = 0;
};

inline constexpr Medium plastic_wall{.permittivity = 3};

[[nodiscard]] Cylinder cylinder_of(const SceneTarget& target);

/// The exact series: an incident wave J_n(k r) cos(n a) scatters as T_n H_n(k r) cos(n a). Gives T_0, T_1... as far
/// as they matter. They hold every echo inside the cylinder, and the wave that creeps around it.
[[nodiscard]] std::vector<Complex> scattering_coefficients(const Cylinder& cylinder, const Medium& soil,
                                                           Complex frequency);

}  // namespace rootecho::simulate
