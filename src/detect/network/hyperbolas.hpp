#pragma once

#include <cmath>
#include <utility>
#include <vector>

#include "detect/network/planes.hpp"
#include "detect/network/tiles.hpp"
#include "radargram/target.hpp"

namespace rootecho::detect::network {

/// The encoding that models/hyperbolas.onnx was trained with, counted from 1.
inline constexpr int shipped_encoding = 6;

/// The outputs of models/hyperbolas.onnx. Lengths are in columns and rows of the grid, from the middle of the cell.
enum class Map { heat, mask, metal, apex_column, apex_row, left, top, right, bottom, curvature, slope };

struct Maps {
  Stack images;

  [[nodiscard]] const Image& operator[](Map map) const { return images[std::to_underlying(map)]; }
  [[nodiscard]] Image& operator[](Map map) { return images[std::to_underlying(map)]; }
};

/// The top echo of one object, on the grid.
struct Hyperbola {
  GridPoint apex;
  Box box;
  /// Second derivative of the row at the apex.
  double curvature = 0;
  /// Of the asymptotes, in rows a column.
  double slope = 0;
  double confidence = 0;
  /// The probability that the object is metal.
  double metal = 0;

  [[nodiscard]] double row_at(double column) const {
    const double semi_axis = slope * slope / curvature;
    return apex.sample + std::hypot(semi_axis, slope * (column - apex.trace)) - semi_axis;
  }
};

struct Peak {
  Eigen::Index column = 0;
  Eigen::Index row = 0;
  float height = 0;
};

/// The cells of at least `least` that nothing within `reach` cells exceeds, highest first.
[[nodiscard]] std::vector<Peak> peaks(const Image& heat, float least, int reach);

/// The network's maps for a radargram's planes.
[[nodiscard]] Result<Maps> predict(Networks& networks, const Planes& planes, bool picture);

/// One hyperbola for each peak of the heat map, most certain first.
[[nodiscard]] std::vector<Hyperbola> decode(const Maps& maps);

}  // namespace rootecho::detect::network
