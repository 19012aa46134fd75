#pragma once

#include "detect/arms.hpp"

namespace rootecho::detect {

/// The traces about a hyperbola, shifted and turned in phase so that its echo lies flat.
struct Gather {
  int first_column = 0;
  /// Rows by columns; zero outside the record.
  Eigen::ArrayXXcf traces;
  /// For each column: the image row of the curve, its moveout in periods (negative on the left), and what
  /// arm_point expects there.
  Eigen::ArrayXd curve_rows;
  Eigen::ArrayXf moveouts;
  Eigen::ArrayXf strengths;
  Eigen::ArrayXcf turns;

  [[nodiscard]] int columns() const { return static_cast<int>(traces.cols()); }
  /// The echo at the apex that explains these columns best: by default, all.
  [[nodiscard]] Eigen::ArrayXcf stack() const { return stack(0, columns()); }
  [[nodiscard]] Eigen::ArrayXcf stack(int first, int count) const;
};

/// From `rows_above` the curve to `rows_below` it. There are no columns where the curve is outside the record.
[[nodiscard]] Gather gather(const EchoImage& image, const fit::Hyperbola& curve, const Aperture& aperture,
                            int rows_above, int rows_below);

/// The envelope, at the apex, of what lies along the middle part of a curve.
[[nodiscard]] float amplitude_along(const EchoImage& image, const fit::Hyperbola& curve);

}  // namespace rootecho::detect
