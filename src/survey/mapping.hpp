#pragma once

#include <span>

#include "project/settings.hpp"
#include "project/tree_map.hpp"

namespace rootecho::survey {

struct MapOptions {
  Sought sought = Sought::root;
  bool register_lines = true;
};

/// Places and registers a tree's lines, links and classes their targets, and sums them up.
[[nodiscard]] Result<TreeMap> map_tree(const Tree& tree, std::span<const SurveyedLine> lines,
                                       const MapOptions& options = {});

}  // namespace rootecho::survey
