#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/site.hpp"

namespace rootecho {

/// What the user knows about one tree.
struct TreeRecord {
  std::string tree;
  /// One for each of the study's columns; those at the end may be missing.
  std::vector<std::string> cells;
};

/// The dry roots of a core or dig.
struct Weighing {
  std::string tree;
  double dry_kg = 0;
  PlanPoint at;
  /// Empty: all the ground that the tree's lines cover.
  std::optional<double> radius_m;
};

enum class BiomassIndex { amplitude, echo_interval, echo_area, cross_section };

/// What the user adds to a survey of many trees.
struct Study {
  /// Species, treatment, date and the like.
  std::vector<std::string> columns;
  std::vector<TreeRecord> records;
  std::vector<Weighing> weighings;
  /// Empty: the one that predicts the weighings best.
  std::optional<BiomassIndex> index;
};

}  // namespace rootecho
