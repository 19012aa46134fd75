#pragma once

#include <optional>
#include <string>

/// The spacing and cover of reinforcement. Nothing here is saved.
namespace rootecho {

/// What several measurements of one length came to.
struct Spread {
  double median_m = 0;
  double least_m = 0;
  double most_m = 0;
};

/// Parallel bars at one depth.
struct BarLayer {
  /// From 1 at the surface; 0 gathers the bars that belong to no layer.
  int number = 0;
  /// The way the bars run, from 0 up to 180. One line cannot tell.
  std::optional<double> bearing_deg;
  int bars = 0;
  /// From centre to centre: square to the bars where their bearing is known, and otherwise along the line.
  std::optional<Spread> spacing;
  /// From the surface to the top, over every crossing.
  Spread cover;
};

/// Where a line crosses a bar.
struct BarCrossing {
  double along_m = 0;
  double cover_m = 0;
};

/// "Layer 1, along y", "Layer 2" or "In no layer".
[[nodiscard]] std::string name_of(const BarLayer& layer);

}  // namespace rootecho
