#pragma once

#include <optional>
#include <vector>

#include "project/tree_map.hpp"

namespace rootecho::survey {

/// The logarithm of an echo's amplitude times its travel time, which is about the same for one root at any depth.
[[nodiscard]] std::optional<double> echo_strength(const Target& target);

/// For each of the map's targets, the chance that it is a root and no stone. The low and high ends hold for all targets
/// at once: they are the chances under the explanations that give the 5% and the 95% point of the tree's count.
/// A target that a person accepted, moved, added or linked has 1; one on a service or on reinforcement has 0.
///
/// Targets are taken for two Poisson processes, roots and clutter. Roots mostly link, as far as the number of lines
/// lets them, and echo like the tree's surest roots. Clutter seldom links and is mostly weaker. The rates of both, and
/// how far their echoes overlap, are unknown: Bayes' rule weighs a grid of such explanations. As the tree is its own
/// yardstick, neither the gain nor the soil need be known.
[[nodiscard]] std::vector<Estimate> root_chances(const TreeMap& map);

}  // namespace rootecho::survey
