#include "simulate/cylinder.hpp"

#include <algorithm>
#include <cmath>

#include "simulate/bessel.hpp"

namespace rootecho::simulate {
namespace {

constexpr double wall_over_radius = 0.12;
/// Orders weaker than this fraction of the strongest are dropped.
constexpr double negligible = 2e-3;

/// The multiple of H_n that, added to J_n, gives the field the logarithmic derivative `slope`.
Complex outgoing_share(const CylinderFunctions& at, Complex slope) {
  return -at.ratio * (at.bessel_slope - slope) * inverse(at.hankel_slope - slope);
}

/// (dE/dr) / E just inside the surface, for each order. It is continuous across every boundary.
std::vector<Complex> surface_slopes(const Cylinder& cylinder, const Medium& filling, Complex frequency, int orders) {
  const double core_m = cylinder.radius_m - cylinder.wall_m;
  const Complex in_core = wavenumber(filling, frequency);
  std::vector<Complex> slopes = bessel_slopes(in_core * core_m, orders);
  for (Complex& slope : slopes) slope *= in_core;
  if (cylinder.wall_m == 0) return slopes;

  const Complex in_wall = wavenumber(plastic_wall, frequency);
  const auto inner = cylinder_functions(in_wall * core_m, orders);
  const auto outer = cylinder_functions(in_wall * cylinder.radius_m, orders);
  for (int order = 0; order <= orders; ++order) {
    const CylinderFunctions& at = outer[order];
    const Complex share = outgoing_share(inner[order], slopes[order] / in_wall);
    slopes[order] = in_wall * (at.ratio * at.bessel_slope + share * at.hankel_slope) / (at.ratio + share);
  }
  return slopes;
}

}  // namespace

Cylinder cylinder_of(const SceneTarget& target) {
  const SceneTarget filled = with_usual_values(target);
  return {.depth_m = target.depth_m,
          .radius_m = target.radius_m,
          .filling = filled.permittivity.transform(
              [&](double permittivity) { return Medium{permittivity, filled.conductivity_s_per_m.value_or(0)}; }),
          .wall_m = target.material == Substance::plastic ? wall_over_radius * target.radius_m : 0};
}

std::vector<Complex> scattering_coefficients(const Cylinder& cylinder, const Medium& soil, Complex frequency) {
  const Complex in_soil = wavenumber(soil, frequency);
  const double size = in_soil.real() * cylinder.radius_m;
  const int orders = static_cast<int>(size + 3 * std::cbrt(size)) + 1;
  const auto outside = cylinder_functions(in_soil * cylinder.radius_m, orders);

  std::vector<Complex> coefficients(outside.size());
  if (cylinder.filling) {
    const std::vector<Complex> slopes = surface_slopes(cylinder, *cylinder.filling, frequency, orders);
    for (int order = 0; order <= orders; ++order) {
      coefficients[order] = outgoing_share(outside[order], slopes[order] * inverse(in_soil));
    }
  } else {
    for (int order = 0; order <= orders; ++order) coefficients[order] = -outside[order].ratio;
  }

  double strongest = 0;
  for (const Complex coefficient : coefficients) strongest = std::max(strongest, std::norm(coefficient));
  while (std::norm(coefficients.back()) < negligible * negligible * strongest) coefficients.pop_back();
  return coefficients;
}

}  // namespace rootecho::simulate
