#pragma once

#include "survey/line_index.hpp"

namespace rootecho::survey {

/// The paths that cross a trench, the lone targets beside it, and the stretches of it that need a warning.
[[nodiscard]] TrenchWall wall_of(const Trench& trench, const TreeMap& map, const LineIndex& index);

}  // namespace rootecho::survey
