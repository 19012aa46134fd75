#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "radargram/target.hpp"

namespace rootecho {

/// A hyperbola as a person placed it, in the file's grid so that it outlives any setting.
struct PlacedCurve {
  GridPoint apex;
  /// A point on one arm, which sets the opening; empty for that of the line's velocity.
  std::optional<GridPoint> arm;
};

/// What a person said about one target.
struct TargetEdit {
  /// The apex when the edit was made. The edit goes to whichever target a later run finds there;
  /// if there is none, a target that was accepted, moved, added, dug or noted is kept all the same.
  GridPoint anchor;
  Review review = Review::none;
  /// For a target that was moved or added.
  std::optional<PlacedCurve> curve;
  std::string note;
  std::optional<double> dug_depth_m;
  std::optional<double> dug_diameter_m;
};

inline constexpr int no_edit = -1;

/// Whether the edit says that a target is there.
[[nodiscard]] bool vouches(const TargetEdit& edit);

/// For each target, the index of the edit that belongs to it, or `no_edit`: nearest first, one to one.
/// `period_samples` is the length of the radar's pulse.
[[nodiscard]] std::vector<int> match_edits(const Findings& findings, std::span<const TargetEdit> edits,
                                           double period_samples);

}  // namespace rootecho
