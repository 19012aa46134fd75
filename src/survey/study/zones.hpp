#pragma once

#include <span>
#include <vector>

#include "project/study_results.hpp"
#include "project/tree_map.hpp"

namespace rootecho::survey {

/// A short piece of a line.
struct LineStep {
  PlanPoint at;
  double length_m = 0;
  const MapLine* line = nullptr;
};

/// All of the lines that are not left out.
[[nodiscard]] std::vector<LineStep> steps_of(const TreeMap& map);

/// Each index summed over the crossings by their chances, for a metre of line. A crossing that lacks one counts as the
/// mean of those that have it, except for the echo interval, which a thin root has none of.
[[nodiscard]] Indices indices_per_m(std::span<const RootCrossing* const> crossings, double scanned_m);

/// Everything but biomass and concerns. Depth bands are `band_m` thick.
[[nodiscard]] TreeSummary summary_of(const TreeMap& map, std::span<const Inspection> inspections, double band_m);

}  // namespace rootecho::survey
