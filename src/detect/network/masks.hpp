#pragma once

#include <vector>

#include "detect/network/hyperbolas.hpp"

namespace rootecho::detect::network {

/// The cells of one column that belong to a hyperbola.
struct MaskRun {
  Eigen::Index column = 0;
  Eigen::Index first_row = 0;
  Eigen::Index last_row = 0;
  /// The run's middle, as a row of the grid.
  double middle = 0;
};

/// From left to right, with at most one run a column: its branches never overlap along the line.
using InstanceMask = std::vector<MaskRun>;

/// The part of the network's mask that joins a hyperbola's apex and follows its curve. Where two hyperbolas cross,
/// each keeps its own direction, and the cells of the crossing belong to both.
[[nodiscard]] InstanceMask instance_mask(const Image& mask, const Hyperbola& hyperbola);

/// One point for each column of the grid under the mask, moved onto the crest of the wave that is strongest along it.
[[nodiscard]] std::vector<GridPoint> skeleton(const InstanceMask& mask, const Image& processed);

}  // namespace rootecho::detect::network
