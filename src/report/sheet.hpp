#pragma once

#include <string>
#include <vector>

#include "project/drawing.hpp"

namespace rootecho::report {

/// A drawing laid out on paper. Its shapes' points are in millimetres from the top left corner, with y downwards,
/// and only their `size_mm` counts.
struct Sheet {
  std::string title;
  double width_mm = 0;
  double height_mm = 0;
  /// The n of 1:n.
  double scale = 1;
  std::vector<Shape> shapes;
};

/// A label's baseline lies this share of its size below its point.
inline constexpr double baseline_share = 0.36;

/// At a round scale, with title, north arrow, scale bar, legend and limits. It fits inside A4 and Letter.
[[nodiscard]] Sheet sheet_of(Drawing drawing, Units units);

}  // namespace rootecho::report
