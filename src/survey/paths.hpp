#pragma once

#include <span>

#include "survey/linking.hpp"

namespace rootecho::survey {

/// Strings links into paths. At a fork the straightest way goes on, and the others become its branches.
void trace_paths(TreeMap& map, std::span<const Link> links);

/// Notes the angle at which each path crosses each line, and corrects what oblique crossings did to the velocity.
///
/// An object crossed at angle a gives the hyperbola of velocity v / sin a, so a velocity that came from hyperbolas
/// is too high, and with it every depth and radius.
void correct_oblique_crossings(TreeMap& map, const LineIndex& index);

}  // namespace rootecho::survey
