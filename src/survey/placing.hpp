#pragma once

#include <span>

#include "project/tree_map.hpp"

namespace rootecho::survey {

/// Lays the lines and their targets on the plan. A line that cannot be placed becomes a warning.
[[nodiscard]] TreeMap place_lines(const Tree& tree, std::span<const SurveyedLine> lines);

/// Moves every line along itself, with its targets.
void shift_lines(TreeMap& map, std::span<const double> offsets_m);

}  // namespace rootecho::survey
