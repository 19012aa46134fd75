#pragma once

#include <span>
#include <vector>

#include "project/tree_map.hpp"

namespace rootecho::survey {

struct LaidLine {
  MapLine line;
  std::vector<MapTarget> targets;
};

/// One part of a line at any place, with its targets numbered for the map's line `map_line`.
[[nodiscard]] Result<LaidLine> lay_line(const SurveyedLine& source, int part, const Placement& placement,
                                        const Tree& tree, int map_line);

/// Lays the lines on the plan, and their targets in the same order. A line that cannot be placed becomes a warning.
[[nodiscard]] TreeMap place_lines(const Tree& tree, std::span<const SurveyedLine> lines);

/// Gives the tree's usual velocity to the lines that have none, as one without targets. It too has surveyed its
/// ground to some depth, and counts in the density.
void lend_velocity(TreeMap& map, std::span<const SurveyedLine> lines);

/// Moves every line along itself, with its targets.
void shift_lines(TreeMap& map, std::span<const double> offsets_m);

}  // namespace rootecho::survey
