#pragma once

#include <optional>
#include <string>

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

}  // namespace rootecho
