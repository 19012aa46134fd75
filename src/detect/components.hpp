#pragma once

#include <vector>

#include <Eigen/Core>

namespace rootecho::detect {

/// Rows by columns.
using Mask = Eigen::ArrayXX<bool>;

struct Cell {
  int column = 0;
  int row = 0;
};

using Component = std::vector<Cell>;

/// The sets of cells that touch by a side or a corner.
[[nodiscard]] std::vector<Component> components(Mask mask);

/// Each component's cells numbered from 1, on a ground of 0 as large as `mask`.
[[nodiscard]] Eigen::ArrayXXf labelled(const std::vector<Component>& found, const Mask& mask);

}  // namespace rootecho::detect
