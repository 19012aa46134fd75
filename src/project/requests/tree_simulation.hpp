#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/files.hpp"

namespace rootecho {

/// A grid is walked both ways: half of its lines cross the others.
enum class SurveyPattern { rings, grid, parallel };

/// A made-up tree, and how it is surveyed.
struct TreeScene {
  int seed = 1;
  SurveyPattern pattern = SurveyPattern::rings;
  int lines = 8;
  /// Roots that leave the trunk.
  int main_roots = 8;
  /// The standard deviation of each crossing's place along its line.
  double position_error_m = 0.03;
  /// Stones as large as roots, for each metre of line.
  double clutter_per_m = 0.1;
  /// Between lines; empty for the pattern's usual one.
  std::optional<double> spacing_m;
  double frequency_mhz = 900;
  /// Empty: drawn from 5 to 9.
  std::optional<double> permittivity;
  /// Multiplies these and the small stones; 0 is clean soil.
  double stoniness = 1;
};

/// A DZT file for each line, with layout.csv and truth.csv.
struct SimulateTree {
  static constexpr std::string_view name = "simulate_tree";
  using Reply = std::vector<OutputFile>;
  TreeScene scene;
};

}  // namespace rootecho
