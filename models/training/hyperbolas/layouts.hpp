#pragma once

#include "site.hpp"

namespace rootecho::training {

/// A site's echo, put somewhere in a scene.
struct Placement {
  const Echo* echo = nullptr;
  double position_m = 0;
  /// Added to the echo's own time.
  double delay_ns = 0;
  double gain = 1;
  /// The sine of the crossing angle.
  double narrowing = 1;
  /// As SceneTarget::dip_fade.
  double dip_fade = 0;

  [[nodiscard]] double apex_ns() const { return echo->apex_ns + delay_ns; }
};

/// No targets, a few, a crowd, a row of bars, a staircase, or one above another.
[[nodiscard]] std::vector<Placement> random_layout(Random& random, const Site& site, double length_m, double latest_ns);

/// Echoes that the fast model leaves out and that are no targets: bounces off the surface and between neighbours.
[[nodiscard]] std::vector<Placement> multiples(Random& random, const Site& site, const std::vector<Placement>& targets);

}  // namespace rootecho::training
