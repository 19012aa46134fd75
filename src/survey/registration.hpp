#pragma once

#include <vector>

#include "survey/candidates.hpp"

namespace rootecho::survey {

/// How far to move each line forwards so that objects run smoothly across it.
///
/// A shift between two lines looks just like oblique objects, so only the bend over three lines is used. Every chain
/// of three candidates votes for the shift that would straighten it; a line whose votes clearly agree asks for that
/// shift against its neighbours, and the others ask to stay. Least squares then gives a start offset for each line
/// and one lag for all, which shows only where lines are walked in opposite directions.
[[nodiscard]] std::vector<double> registration_offsets_m(const TreeMap& map, const LinkGraph& graph);

}  // namespace rootecho::survey
