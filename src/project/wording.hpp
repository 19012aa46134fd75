#pragma once

#include <string_view>

#include "project/settings.hpp"

namespace rootecho {

/// The words of the trade, so that maps and reports do not speak of roots to someone who scans concrete.
struct Wording {
  std::string_view survey;
  /// What is sought; each noun takes an s in the plural.
  std::string_view object;
  /// What one plan shows.
  std::string_view plot;
  std::string_view ground;
  /// From the surface to the top of a target.
  std::string_view depth;
  /// A planned dig.
  std::string_view dig;
};

[[nodiscard]] constexpr Wording wording_of(Sought sought) {
  if (sought == Sought::rebar) return {"Concrete scan", "bar", "area", "concrete", "cover", "saw cut"};
  if (sought == Sought::pipe) return {"Service survey", "pipe", "plot", "ground", "depth", "trench"};
  return {"Root survey", "root", "tree", "ground", "depth", "trench"};
}

}  // namespace rootecho
