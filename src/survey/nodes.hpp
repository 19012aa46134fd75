#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "project/tree_map.hpp"
#include "survey/line_index.hpp"

namespace rootecho::survey {

/// What linking knows of a target.
struct Node {
  PlanPoint at;
  /// The direction of its line.
  PlanPoint heading;
  /// From its time and the tree's usual velocity, so that lines with different velocities still agree.
  double depth_m = 0;
  double spacing_m = 0;
  /// The standard error of its position along the line.
  double error_m = 0;
  /// The logarithm of its echo's amplitude, had the line crossed it squarely.
  std::optional<double> strength;
  /// Of the angle at which the line crosses it, by the width of its hyperbola. Noise may take it over 1.
  std::optional<double> sine;
  /// That it lies on no path, by its own echo.
  double lone_odds = 1;
};

/// The nodes of a map's targets, in their order, and how far their clues can be trusted.
struct Nodes {
  std::vector<Node> all;
  /// Between neighbours on one object.
  double strength_spread = 0;
  double sine_error = 0;
};

struct Link {
  std::array<int, 2> ends;
  double chance = 0;
};

/// The median over the lines that have one.
[[nodiscard]] std::optional<double> usual_velocity_m_per_ns(const TreeMap& map);

/// Before anything is known of the site.
[[nodiscard]] Node node_of(const MapTarget& placed, PlanPoint heading, std::optional<double> spacing_m,
                           std::optional<double> velocity_m_per_ns);
[[nodiscard]] Nodes nodes_of(const TreeMap& map, const LineIndex& index);

/// The odds that a confidence stands for, believed no further than nine to one either way.
[[nodiscard]] double tempered_odds(double confidence);

/// Learns from a first set of links what tells this site's roots from its stones. A clue that does not hold here,
/// such as strength where the gain changes from line to line, loses its say.
///
/// - An object crossed at angle a gives the hyperbola of velocity v / sin a. The links give the soil's v, and with it
///   each target's shape gives its angle.
/// - A logistic regression of linked against lone targets, on strength, time and confidence, gives their lone odds.
void learn_from(std::span<const Link> links, const TreeMap& map, Nodes& nodes);

}  // namespace rootecho::survey
