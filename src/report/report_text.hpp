#pragma once

#include <string>
#include <vector>

#include "project/tree_map.hpp"
#include "radargram/units.hpp"

/// The report's prose, a paragraph to a string, for a client who has never seen a radargram.
namespace rootecho::report {

/// What one map shows, and what its planned dig would meet.
[[nodiscard]] std::vector<std::string> findings_text(const TreeMap& map, Units units);
[[nodiscard]] std::vector<std::string> limits_text(Sought sought);
[[nodiscard]] std::vector<std::string> method_text(Sought sought);

}  // namespace rootecho::report
