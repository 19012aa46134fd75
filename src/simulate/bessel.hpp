#pragma once

#include <vector>

#include "simulate/waves.hpp"

/// Cylinder functions of a complex argument in the lower right quadrant, which neither the standard library nor
/// Boost has.
namespace rootecho::simulate {

/// Slopes are logarithmic derivatives, f'(z) / f(z), which stay in range where the functions do not.
struct CylinderFunctions {
  /// J_n' / J_n.
  Complex bessel_slope;
  /// H_n, of the second kind: the outgoing wave.
  Complex hankel;
  Complex hankel_slope;
  /// J_n / H_n.
  Complex ratio;
};

/// For orders 0 to `highest_order`.
[[nodiscard]] std::vector<CylinderFunctions> cylinder_functions(Complex argument, int highest_order);
[[nodiscard]] std::vector<Complex> bessel_slopes(Complex argument, int highest_order);

}  // namespace rootecho::simulate
