#pragma once

#include <filesystem>

#include "example.hpp"

namespace rootecho::training {

/// A real radargram with its labels, in its own columns and rows.
struct Real {
  Image image;
  /// What the engine would choose.
  GridScale scale;
  std::vector<Label> labels;
};

/// The pictures of a folder, with the YOLO boxes of the folder `labels` beside it. Class 0 is metal. The apex is
/// taken to lie `apex_share` of the way down its box.
[[nodiscard]] std::vector<Real> read_pictures(const std::filesystem::path& folder, Role role, double apex_share);

/// Real ground without targets.
[[nodiscard]] std::vector<Real> read_empty_ground(const std::filesystem::path& data);

/// As if walked at another, uneven pace, and shown at another size, contrast and gain.
[[nodiscard]] Example varied(Random& random, const Real& real, double most_stretch, bool picture);

}  // namespace rootecho::training
