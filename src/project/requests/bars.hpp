#pragma once

#include <string_view>
#include <vector>

#include "project/bars.hpp"

namespace rootecho {

/// The layers under one line, which need not be placed. It reads no file.
struct MeasureBars {
  static constexpr std::string_view name = "measure_bars";
  using Reply = std::vector<BarLayer>;
  std::vector<BarCrossing> crossings;
};

}  // namespace rootecho
