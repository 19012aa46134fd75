#pragma once

#include <optional>
#include <string>
#include <vector>

#include "detect/network/grid.hpp"
#include "radargram/network.hpp"

namespace rootecho::detect::network {

/// Columns and rows of the grid to one cell of a network's output.
inline constexpr int cell_size = 2;
/// No output depends on input further away than this many columns.
inline constexpr int reach_columns = 80;

/// Images of one size: the channels of an input, or the maps of an output.
using Stack = std::vector<Image>;

/// Runs models/<model>.onnx over each input, in tiles of bounded size. Tiles overlap by the network's reach and only
/// their middles are kept, so the maps are those of one pass over the whole input. `picture` is a second input of
/// the networks that take one.
[[nodiscard]] Result<std::vector<Stack>> run_tiled(Networks& networks, const std::string& model,
                                                   const std::vector<Stack>& inputs, std::optional<bool> picture);

/// The middle of a cell, on the grid.
[[nodiscard]] inline double cell_centre(Eigen::Index cell) {
  return static_cast<double>(cell * cell_size) + (cell_size - 1) / 2.0;
}

}  // namespace rootecho::detect::network
