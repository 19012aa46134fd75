#pragma once

#include <span>
#include <vector>

#include "project/tree_map.hpp"

/// Sorts bars into layers by direction and cover, and measures each layer. See docs/jobs/concrete.md.
namespace rootecho::survey {

[[nodiscard]] std::vector<BarLayer> layers_under_line(std::span<const BarCrossing> crossings);

/// Gives the map the layers of its reinforcement paths, and each line those of its own bars.
void measure_bars(TreeMap& map);

}  // namespace rootecho::survey
