#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/requests/stages.hpp"
#include "radargram/network.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::detect {

/// A stretch of a line, short enough to hold in memory, with all that a method may use to search it.
struct Section {
  /// Without wow, background and noise outside the band, and without gain. Time zero and frequency are set.
  const Radargram& cleaned;
  /// As recorded, with time zero and frequency set likewise.
  const Radargram& raw;
  bool picture = false;
  Networks& networks;
  /// Where a method adds its steps; null unless somebody is watching.
  std::vector<Stage>* stages = nullptr;
  std::vector<std::string> warnings;
};

}  // namespace rootecho::detect
