#pragma once

#include <span>
#include <vector>

#include "project/study_results.hpp"
#include "project/tree_map.hpp"

namespace rootecho::survey {

/// Empty where the tree has no trunk.
[[nodiscard]] std::optional<double> spread_m(const TreeMap& map, PlanPoint point);

/// The targets that may be roots, each with its chance, a radius that its neighbours bear out, and its indices.
[[nodiscard]] std::vector<RootCrossing> crossings_of(const TreeMap& map, std::span<const Inspection> inspections);

[[nodiscard]] double disc_cm2(double radius_m);

}  // namespace rootecho::survey
