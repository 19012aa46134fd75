#pragma once

#include <span>

#include "project/study_results.hpp"
#include "project/tree_map.hpp"
#include "radargram/table.hpp"

namespace rootecho::survey {

[[nodiscard]] Result<std::vector<Weighing>> read_weighings(const Table& table);

/// Fits each index to the study's weighings, and gives the trees their kilograms if one predicts them.
[[nodiscard]] Biomass calibrate(const Study& study, std::span<const TreeMap> maps, std::span<TreeSummary> trees);

}  // namespace rootecho::survey
