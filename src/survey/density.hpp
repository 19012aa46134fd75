#pragma once

#include "project/tree_map.hpp"

namespace rootecho::survey {

/// About the first trunk, or else the middle of the lines, in bands of a round thickness.
[[nodiscard]] Density density_of(const TreeMap& map);

}  // namespace rootecho::survey
