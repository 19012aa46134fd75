#pragma once

#include <span>
#include <string>

#include "project/tree_map.hpp"
#include "radargram/units.hpp"

/// The CSV tables of a survey, in metres unless their columns say otherwise; see docs/survey.md.
namespace rootecho::report {

/// A tree in a few numbers.
struct TreeTotals {
  int lines = 0;
  double line_m = 0;
  /// Targets that are not on a service or on reinforcement.
  int roots = 0;
  int root_paths = 0;
  int other_paths = 0;
  double root_length_m = 0;
  std::optional<double> median_depth_m;
};

[[nodiscard]] TreeTotals totals_of(const TreeMap& map);

[[nodiscard]] std::string placed_target_table(std::span<const TreeMap> maps);
/// A row for each point of each path, so that successive rows of one root are its links.
[[nodiscard]] std::string root_table(std::span<const TreeMap> maps);

/// A row for each layer of each map, and then for each layer under each of its lines; in metres or inches.
[[nodiscard]] std::string bar_table(std::span<const TreeMap> maps, Units units);

}  // namespace rootecho::report
