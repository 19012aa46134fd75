#pragma once

#include <span>
#include <string>
#include <string_view>

#include "project/scene.hpp"

namespace rootecho::report {

/// What a simulated file holds, as the CSV that `evaluate` reads.
[[nodiscard]] std::string truth_table(std::string_view file, std::span<const SceneTruth> truth);

}  // namespace rootecho::report
