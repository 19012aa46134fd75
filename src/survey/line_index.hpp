#pragma once

#include <optional>
#include <span>
#include <vector>

#include "project/tree_map.hpp"
#include "survey/plan_grid.hpp"

namespace rootecho::survey {

/// Answers which lines lie where. Lines that are left out are not in it.
class LineIndex {
 public:
  /// Lines farther apart than this are not neighbours.
  static constexpr double widest_spacing_m = 3;

  struct Crossing {
    int map_line = 0;
    /// From the start of the segment that was asked about.
    double away_m = 0;
    /// Of the angle between the two.
    double sine = 0;
  };

  explicit LineIndex(std::span<const MapLine> lines);

  /// Nearest first.
  [[nodiscard]] std::vector<Crossing> crossings(PlanPoint start, PlanPoint end) const;
  /// The usual distance to the lines beside this one; empty if it has no neighbours.
  [[nodiscard]] std::optional<double> spacing_m(int map_line) const { return spacings_m_[map_line]; }
  /// Whether a point lies in some line's strip of surveyed ground.
  [[nodiscard]] bool surveyed(PlanPoint point) const;
  /// Half the spacing, within the width that one pass of an antenna can speak for.
  [[nodiscard]] double half_width_m(int map_line) const;
  [[nodiscard]] const Polyline& way(int map_line) const { return ways_[map_line]; }

 private:
  struct Piece {
    int map_line;
    PlanPoint start;
    PlanPoint end;
  };
  [[nodiscard]] std::optional<double> measure_spacing_m(const Polyline& way) const;

  std::vector<Polyline> ways_;
  std::vector<std::optional<double>> spacings_m_;
  PlanGrid<Piece> pieces_;
};

}  // namespace rootecho::survey
