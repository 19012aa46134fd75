#include "cassava/shape.hpp"

#include <cmath>
#include <complex>
#include <numbers>
#include <utility>
#include <vector>

namespace rootecho::cassava {
namespace {

/// Takes the region that holds `seed` out of `unvisited`.
Contours take_region(const Eigen::ArrayXX<bool>& mask, Eigen::ArrayXX<bool>& unvisited, const Eigen::Array2i& seed) {
  const std::array<Eigen::Array2i, 4> steps{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};
  const Eigen::Array2i size(mask.rows(), mask.cols());
  Contours region;
  Eigen::Array2i lowest = seed, highest = seed;
  std::vector<Eigen::Array2i> waiting{seed};
  unvisited(seed.x(), seed.y()) = false;
  while (!waiting.empty()) {
    const Eigen::Array2i pixel = waiting.back();
    waiting.pop_back();
    ++region.area;
    lowest = lowest.min(pixel);
    highest = highest.max(pixel);
    for (const Eigen::Array2i& step : steps) {
      const Eigen::Array2i next = pixel + step;
      if ((next < 0).any() || (next >= size).any() || !mask(next.x(), next.y())) {
        ++region.perimeter;
      } else if (std::exchange(unvisited(next.x(), next.y()), false)) {
        waiting.push_back(next);
      }
    }
  }
  region.circularity = 4 * std::numbers::pi * region.area / region.perimeter / region.perimeter;
  region.extent = static_cast<double>(region.area) / (highest - lowest + 1).prod();
  return region;
}

}  // namespace

std::array<double, 7> hu_moments(const Eigen::ArrayXXf& weights) {
  double mass = 0, centre_x = 0, centre_y = 0;
  for (int y = 0; y < weights.cols(); ++y) {
    for (int x = 0; x < weights.rows(); ++x) {
      const double weight = weights(x, y);
      mass += weight;
      centre_x += weight * x;
      centre_y += weight * y;
    }
  }
  if (mass <= 0) return {};

  const auto power = [](double base, int exponent) {
    double product = 1;
    while (exponent-- > 0) product *= base;
    return product;
  };
  const auto moment = [&](int p, int q) {
    double sum = 0;
    for (int y = 0; y < weights.cols(); ++y) {
      for (int x = 0; x < weights.rows(); ++x)
        sum += weights(x, y) * power(x - centre_x / mass, p) * power(y - centre_y / mass, q);
    }
    return sum / std::pow(mass, 1 + (p + q) / 2.0);
  };
  const double n20 = moment(2, 0), n11 = moment(1, 1), n02 = moment(0, 2);
  const double n30 = moment(3, 0), n21 = moment(2, 1), n12 = moment(1, 2), n03 = moment(0, 3);

  // Hu's polynomials are products of these three complex moments (Flusser 2000).
  const std::complex<double> c20(n20 - n02, 2 * n11), c30(n30 - 3 * n12, 3 * n21 - n03), c21(n30 + n12, n21 + n03);
  const std::complex<double> c12 = std::conj(c21), third = c30 * c12 * c12 * c12;
  return {n20 + n02,    std::norm(c20),           std::norm(c30), std::norm(c21),
          third.real(), (c20 * c12 * c12).real(), third.imag()};
}

Contours measure_contours(const Eigen::ArrayXX<bool>& mask) {
  Eigen::ArrayXX<bool> unvisited = mask;
  Contours largest;
  int count = 0;
  for (int y = 0; y < mask.cols(); ++y) {
    for (int x = 0; x < mask.rows(); ++x) {
      if (!unvisited(x, y)) continue;
      ++count;
      if (const Contours region = take_region(mask, unvisited, {x, y}); region.area > largest.area) largest = region;
    }
  }
  largest.count = count;
  return largest;
}

}  // namespace rootecho::cassava
