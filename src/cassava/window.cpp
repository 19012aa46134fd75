#include "cassava/window.hpp"

namespace rootecho::cassava {

Block cut_block(const Stack& stack, int column, SliceRange slices) {
  const Eigen::Index rows = stack.rows;
  Block block{stack.rows, Lines(plant_window_columns, rows * (slices.last - slices.first + 1))};
  for (int number = slices.first; number <= slices.last; ++number) {
    block.values.middleCols((number - slices.first) * rows, rows) =
        stack.slice(number).middleRows<plant_window_columns>(window_start(stack, column)).cast<float>();
  }
  return block;
}

Block without_layers(Block block) {
  for (auto line : block.values.colwise()) line -= line.mean();
  return block;
}

}  // namespace rootecho::cassava
