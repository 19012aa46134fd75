#pragma once

#include <vector>

#include "detect/section.hpp"
#include "project/registry.hpp"
#include "radargram/error.hpp"
#include "radargram/target.hpp"

namespace rootecho::detect {

/// Something that a method takes for a hyperbola, in the file's own grid.
struct Candidate {
  GridPoint apex;
  /// Points on the curve, in any order. With too few, the opening is that of the line's velocity.
  std::vector<GridPoint> curve;
  /// Empty: drawn around the fitted curve.
  std::optional<Box> box;
  /// From 0 to 1.
  double score = 0;
  Material kind = Material::unknown;
  /// From a method with a measure of its own; otherwise the fitted curve gives it.
  std::optional<double> radius_m;
};

using Candidates = std::vector<Candidate>;

/// `const Registered<Detector> detector{{Method::rht, propose}};` in any file of this folder adds a method.
/// What it proposes is then fitted, grouped and given a confidence, in the same way for all: see sighting.hpp.
struct Detector {
  Method method = Method::automatic;
  Result<Candidates> (*propose)(Section&) = nullptr;
};

/// Runs one of the registered methods.
[[nodiscard]] Result<Candidates> propose(Method method, Section& section);

/// The network's candidates, for a method that can do without: where it cannot load, nothing, and a warning.
[[nodiscard]] Result<std::optional<Candidates>> network_proposals(Section& section);

}  // namespace rootecho::detect
