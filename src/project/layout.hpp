#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "project/project.hpp"
#include "project/tree_map.hpp"

/// Placing a project's lines: from a layout table, from a pattern, or one at a time.
namespace rootecho {

/// Says what no survey could have.
[[nodiscard]] Result<void> check(const Placement& placement);
[[nodiscard]] Result<void> check(const Tree& tree);

/// Signed, clockwise; empty for a ring whose length the wheel gives.
[[nodiscard]] std::optional<double> sweep_deg(const Placement& ring);
/// Whether its place goes once round, from its first trace to its last.
[[nodiscard]] bool is_closed_ring(const Line& line);
/// Empty where only the file can give it.
[[nodiscard]] std::optional<double> planned_length_m(const Placement& placement);

/// The names that the lines give, in natural order.
[[nodiscard]] std::vector<std::string> tree_names(const Project& project);
/// An empty tree if the project holds nothing under that name.
[[nodiscard]] Tree tree_named(const Project& project, const std::string& name);
/// Adds the tree if need be.
[[nodiscard]] Tree& edit_tree(Project& project, const std::string& name);

struct RingPattern {
  PlanPoint centre;
  double first_radius_m = 0.6;
  /// Negative when the survey works inwards.
  double spacing_m = 0.4;
  double start_deg = 0;
  /// The same as the start for closed rings; empty to let the wheel give the length.
  std::optional<double> end_deg = 0;
  bool clockwise = false;
};

struct GridPattern {
  PlanPoint origin;
  double bearing_deg = 90;
  double length_m = 5;
  /// To the left of the first line's direction; negative for the right.
  double spacing_m = 0.25;
  /// Every second line is walked back.
  bool zigzag = false;
};

/// The place of a pattern's line, counted from 0.
[[nodiscard]] Placement nth_placement(const RingPattern& pattern, int index);
[[nodiscard]] Placement nth_placement(const GridPattern& pattern, int index);

/// As if walked from the other end.
[[nodiscard]] Placement reversed(Placement placement);
[[nodiscard]] Placement moved(Placement placement, PlanPoint step);
/// The two stretches either side of where `laid`, the placement on the map, comes nearest to a point.
[[nodiscard]] std::pair<Placement, Placement> split_near(const Placement& placement, const MapLine& laid,
                                                         PlanPoint point);

/// One row of a layout table.
struct LayoutRow {
  /// As a spreadsheet numbers it.
  int row = 0;
  /// Relative to the table's folder, with / between folders.
  std::string file;
  /// Counted from 0.
  int channel = 0;
  std::string tree;
  Placement placement;
  /// Where the trunk stands, if the row gives its diameter.
  PlanPoint trunk;
  std::optional<double> stem_diameter_m;
};

struct Layout {
  /// The table's own path.
  std::string file;
  std::vector<LayoutRow> rows;
  /// One for each row that could not be read.
  std::vector<Error> bad_rows;
};

/// Where a row's file lies, if the table's folder is as it was when the table was written.
[[nodiscard]] std::string path_of(const Layout& layout, const LayoutRow& row);

/// Files that are dropped on the page lose their folders, so there a row may take the one line whose path ends like it.
enum class PathMatch { whole, ending };

/// Places the lines that the rows name. Gives an error for every row that is bad, names no line or names several.
[[nodiscard]] std::vector<Error> apply_layout(Project& project, const Layout& layout, PathMatch match);

}  // namespace rootecho
