#pragma once

#include <span>

#include "project/tree_map.hpp"

namespace rootecho::survey {

/// Warns of the lines that do not fit their place, with a remedy where the data suggest one.
///
/// A ring that was cut short is laid again as the arc that was walked, since stretching it would turn every bearing.
/// One that links far better reversed stays as it is: only its walker knows whether it or its neighbours are wrong.
void note_misfits(TreeMap& map, std::span<const SurveyedLine> lines);

}  // namespace rootecho::survey
