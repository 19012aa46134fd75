#pragma once

#include <array>
#include <vector>

#include "survey/nodes.hpp"
#include "survey/plan_grid.hpp"

namespace rootecho::survey {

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
  double sine_error = 0;
  std::vector<Candidate> candidates;
  /// The indices of the candidates at each node.
  std::vector<std::vector<int>> at_node;

  void add(const Candidate& candidate);
};

/// Weighs pairs of targets by direction, depth, strength, size, material and the lines between.
class PairJudge {
 public:
  /// All three must outlive it.
  PairJudge(const TreeMap& map, const LineIndex& index, const Nodes& nodes);

  /// The likeliest few among the map's targets, for a target that need not be one of them.
  /// The first end of each is the partner; the second is left at -1.
  [[nodiscard]] std::vector<Candidate> partners_of(const MapTarget& placed, const Node& node) const;

 private:
  [[nodiscard]] Candidate judge(const Target& target, const Node& node, int partner) const;

  const TreeMap& map_;
  const LineIndex& index_;
  const Nodes& nodes_;
  /// How thickly targets lie in the sections, were they scattered by chance.
  double scatter_per_m2_;
  PlanGrid<int> grid_;
};

/// The likeliest few partners of every target.
[[nodiscard]] LinkGraph find_candidates(const TreeMap& map, const LineIndex& index, const Nodes& nodes);

/// Student's t with four degrees of freedom: a bell whose tails forgive the odd bad measurement.
[[nodiscard]] double bell(double value, double scale);

}  // namespace rootecho::survey
