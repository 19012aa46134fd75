#pragma once

#include <optional>
#include <vector>

#include "project/requests/tree_simulation.hpp"
#include "project/scene.hpp"
#include "project/site.hpp"

namespace rootecho::survey {

/// Where a made-up root passes under a line.
struct TrueCrossing {
  int line = 0;
  /// As the line records it, with the error of its position.
  SceneTarget target;
  /// The crossing before this one on the way from the trunk.
  std::optional<int> previous;
  /// Of the root since that crossing, or since a fork after it.
  double length_m = 0;
};

struct SimulatedLine {
  Placement placement;
  /// With the line's crossings, then its stones, then what a ring hears from round its seam.
  Scene scene;
};

struct SimulatedTree {
  double stem_diameter_m = 0;
  std::vector<SimulatedLine> lines;
  std::vector<TrueCrossing> crossings;
};

/// Grows roots that wander, taper, dip and fork from a trunk at the origin, and surveys them. Unless the scene says
/// otherwise: on rings from 0.6 m outwards every 0.4 m, or beside the trunk on a grid of 0.4 m or on parallel lines
/// every 0.25 m.
[[nodiscard]] Result<SimulatedTree> simulate_tree(const TreeScene& scene);

}  // namespace rootecho::survey
