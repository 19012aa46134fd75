#pragma once

#include <array>

#include <Eigen/Core>

namespace rootecho::cassava {

/// Hu's (1962) seven moments of a picture of weights, which do not change when it is moved, turned or enlarged.
/// All 0 for a blank picture.
[[nodiscard]] std::array<double, 7> hu_moments(const Eigen::ArrayXXf& weights);

/// Of the regions of a mask, joined through their edges. Lengths count pixel edges.
struct Contours {
  int count = 0;
  /// The rest are those of the largest region.
  int area = 0;
  int perimeter = 0;
  /// 4 pi area / perimeter^2.
  double circularity = 0;
  /// The share of its bounding box that it fills.
  double extent = 0;
};

[[nodiscard]] Contours measure_contours(const Eigen::ArrayXX<bool>& mask);

}  // namespace rootecho::cassava
