#pragma once

#include <array>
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
};

/// Two targets that may lie on one object.
struct Candidate {
  std::array<int, 2> ends;
  /// How much likelier the pair is on one object than by chance.
  double odds = 0;
  /// The density, per radian, that the odds assumed for the link's direction.
  double direction_density = 0;
  /// The lines that pass between the two, and so missed the object.
  int gaps = 0;

  [[nodiscard]] int other(int end) const { return ends[0] == end ? ends[1] : ends[0]; }
};

struct LinkGraph {
  std::vector<Node> nodes;
  std::vector<Candidate> candidates;
  /// The indices of the candidates at each node.
  std::vector<std::vector<int>> at_node;

  void add(const Candidate& candidate);
};

/// The likeliest few partners of every target, judged by direction, depth, size, material and the lines between.
[[nodiscard]] LinkGraph find_candidates(const TreeMap& map, const LineIndex& index);

/// Student's t with four degrees of freedom: a bell whose tails forgive the odd bad measurement.
[[nodiscard]] double bell(double value, double scale);

}  // namespace rootecho::survey
