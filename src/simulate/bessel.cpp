#include "simulate/bessel.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace rootecho::simulate {
namespace {

/// Below this the power series loses few digits; above it the asymptotic one is good to seven.
constexpr double series_limit = 9;
constexpr int asymptotic_terms = 14;

/// H_0 and H_1, as J - i Y from the power series.
std::array<Complex, 2> hankels_near(Complex argument) {
  const Complex step = -argument * argument / 4.0;
  const Complex logarithm = std::log(argument / 2.0) + std::numbers::egamma;
  Complex term = 1, zeroth = 0, first = 0;
  double harmonic = 0;
  for (int power = 0; power < 2 || std::norm(term) > 1e-30; ++power) {
    const Complex weight = 1.0 - imaginary * (2 / pi) * (logarithm - harmonic);
    zeroth += term * weight;
    first -= term * (2.0 * power * weight - imaginary * (2 / pi));  // H_1 = -H_0'
    harmonic += 1.0 / (power + 1);
    term *= step / ((power + 1.0) * (power + 1.0));
  }
  return {zeroth, first * inverse(argument)};
}

/// H_0 and H_1 from Hankel's expansion.
std::array<Complex, 2> hankels_far(Complex argument) {
  const Complex step = -imaginary * inverse(8.0 * argument);
  const Complex wave = std::sqrt(2 / pi * inverse(argument)) * lag(argument - pi / 4);
  std::array<Complex, 2> hankels{wave, imaginary * wave};
  for (int order = 0; order < 2; ++order) {
    Complex term = 1, sum = 1;
    for (int power = 1; power <= asymptotic_terms; ++power) {
      term *= step * ((4.0 * order - (2 * power - 1) * (2 * power - 1)) / power);
      sum += term;
    }
    hankels[order] *= sum;
  }
  return hankels;
}

}  // namespace

std::vector<Complex> bessel_slopes(Complex argument, int highest_order) {
  // J_n / J_(n-1) is stable downwards, and forgets a wrong start made well above the argument.
  const double size = std::sqrt(std::norm(argument));
  const int start = std::max(highest_order, static_cast<int>(size + 4 * std::cbrt(size))) + 8;
  const Complex reciprocal = inverse(argument);
  std::vector<Complex> slopes(highest_order + 1);
  Complex next_over_this = 0;
  for (int order = start; order >= 0; --order) {
    const Complex scaled_order = static_cast<double>(order) * reciprocal;
    if (order <= highest_order) slopes[order] = scaled_order - next_over_this;
    next_over_this = inverse(2.0 * scaled_order - next_over_this);
  }
  return slopes;
}

std::vector<CylinderFunctions> cylinder_functions(Complex argument, int highest_order) {
  const std::vector<Complex> slopes = bessel_slopes(argument, highest_order);
  const Complex reciprocal = inverse(argument);
  const Complex wronskian = -imaginary * (2 / pi) * reciprocal;
  auto [hankel, next] =
      std::norm(argument) < series_limit * series_limit ? hankels_near(argument) : hankels_far(argument);
  std::vector<CylinderFunctions> functions;
  functions.reserve(slopes.size());
  for (int order = 0; order <= highest_order; ++order) {
    const Complex over_hankel = inverse(hankel);
    const Complex hankel_slope = static_cast<double>(order) * reciprocal - next * over_hankel;
    // The Wronskian J H' - J' H gives J from its slope.
    const Complex ratio = wronskian * inverse(hankel_slope - slopes[order]) * over_hankel * over_hankel;
    functions.push_back({slopes[order], hankel, hankel_slope, ratio});
    hankel = std::exchange(next, 2.0 * (order + 1) * reciprocal * next - hankel);
  }
  return functions;
}

}  // namespace rootecho::simulate
