#pragma once

#include <cmath>
#include <complex>
#include <numbers>

#include "radargram/units.hpp"

/// Fields vary as exp(i w t), with w in radians per nanosecond; a delay multiplies a spectrum by exp(-i w delay).
namespace rootecho::simulate {

using Complex = std::complex<double>;

inline constexpr double pi = std::numbers::pi;
inline constexpr Complex imaginary{0, 1};
/// The magnetic constant in ohm nanoseconds per metre, and the electric one in siemens nanoseconds per metre.
inline constexpr double vacuum_permeability = 400 * pi;
inline constexpr double vacuum_permittivity = 1 / (vacuum_permeability * light_m_per_ns * light_m_per_ns);

struct Medium {
  double permittivity = 1;
  double conductivity_s_per_m = 0;
};

/// Without the guards against overflow that make the library's division slow.
[[nodiscard]] inline Complex inverse(Complex value) { return std::conj(value) / std::norm(value); }

/// The square root whose wave exp(-i root distance) decays, for a square in the lower half plane.
[[nodiscard]] inline Complex decaying_root(Complex square) {
  const double larger = std::sqrt((std::sqrt(std::norm(square)) + std::abs(square.real())) / 2);
  const double smaller = std::abs(square.imag()) / (2 * larger);
  return square.real() >= 0 ? Complex(larger, -smaller) : Complex(smaller, -larger);
}

/// In radians per metre.
[[nodiscard]] inline Complex wavenumber(const Medium& medium, Complex frequency) {
  const Complex loss = imaginary * medium.conductivity_s_per_m / vacuum_permittivity;
  return decaying_root(frequency * (frequency * medium.permittivity - loss)) / light_m_per_ns;
}

/// exp(-i phase).
[[nodiscard]] inline Complex lag(Complex phase) { return std::polar(std::exp(phase.imag()), -phase.real()); }

}  // namespace rootecho::simulate
