#include "detect/components.hpp"

#include <algorithm>

namespace rootecho::detect {
namespace {

/// Takes the component of a cell out of the mask.
Component flooded(Mask& mask, Cell seed) {
  const auto columns = static_cast<int>(mask.cols()), rows = static_cast<int>(mask.rows());
  Component cells{seed};
  mask(seed.row, seed.column) = false;
  for (std::size_t next = 0; next < cells.size(); ++next) {
    const Cell cell = cells[next];
    for (int column = std::max(0, cell.column - 1); column < std::min(columns, cell.column + 2); ++column) {
      for (int row = std::max(0, cell.row - 1); row < std::min(rows, cell.row + 2); ++row) {
        if (mask(row, column)) cells.push_back({column, row});
        mask(row, column) = false;
      }
    }
  }
  return cells;
}

}  // namespace

std::vector<Component> components(Mask mask) {
  std::vector<Component> found;
  for (int column = 0; column < mask.cols(); ++column) {
    for (int row = 0; row < mask.rows(); ++row) {
      if (mask(row, column)) found.push_back(flooded(mask, {column, row}));
    }
  }
  return found;
}

Eigen::ArrayXXf labelled(const std::vector<Component>& found, const Mask& mask) {
  Eigen::ArrayXXf labels = Eigen::ArrayXXf::Zero(mask.rows(), mask.cols());
  for (std::size_t index = 0; index < found.size(); ++index) {
    for (const Cell& cell : found[index]) labels(cell.row, cell.column) = static_cast<float>(index + 1);
  }
  return labels;
}

}  // namespace rootecho::detect
