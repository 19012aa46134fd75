#pragma once

#include <optional>
#include <string>
#include <vector>

#include "detect/focusing.hpp"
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
  std::optional<EchoImage> made_image;

  /// The grid that the classical methods and the finish work on. It is made when first asked for.
  [[nodiscard]] const EchoImage& image() {
    if (!made_image) made_image = focused_image(cleaned);
    return *made_image;
  }
};

}  // namespace rootecho::detect
