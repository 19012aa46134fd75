#pragma once

#include "project/settings.hpp"
#include "project/tree_map.hpp"

namespace rootecho::survey {

/// Gives every path its class and the reason for it. What is sought decides where course and echo do not.
void classify_paths(TreeMap& map, Sought sought);

}  // namespace rootecho::survey
