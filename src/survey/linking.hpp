#pragma once

#include <vector>

#include "survey/candidates.hpp"

namespace rootecho::survey {

/// The likely links, and those that a person made. They form no loop.
///
/// Each target is lone, the end of a path, a point on one or a fork, and weighs these roles by how smoothly its links
/// would run and how well their course suits its hyperbola.
/// Sum-product belief propagation passes the weights along the candidates, so that rivals for one target
/// exclude each other and a long smooth run supports each of its links.
[[nodiscard]] std::vector<Link> link_targets(const TreeMap& map, const LineIndex& index, LinkGraph graph);

}  // namespace rootecho::survey
