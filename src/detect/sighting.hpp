#pragma once

#include <optional>
#include <string>
#include <vector>

#include "detect/confidence.hpp"
#include "detect/section.hpp"

namespace rootecho::detect {

/// Candidates below this confidence are dropped.
inline constexpr double least_confidence = 0.01;

/// A target as one section shows it, before the line's velocity gives it a depth.
struct Sighting {
  /// With all that the file's grid alone can say.
  Target target;
  /// The shape of its echoes, moved to its top, and the points that give it. Nominal unless the section is scaled.
  fit::Hyperbola curve;
  std::vector<fit::Pick> picks;
  /// What its confidence rests on.
  Clues clues{};
  std::optional<double> score;
};

struct SectionSightings {
  std::vector<Sighting> sightings;
  double period_ns = 1;
  bool scaled = false;
  /// Where the section focuses clearly, and in real metres.
  std::optional<double> focusing_velocity_m_per_ns;
  std::vector<std::string> warnings;
};

/// Runs a method on a section, and the finish that all methods share: each candidate's echo is followed, fitted
/// and subtracted, the echoes of one object are gathered at its top, and the whole is given a confidence.
[[nodiscard]] Result<SectionSightings> search(Section& section, Method method);

/// A target at the apex of `curve`, with its outline in the file's grid.
[[nodiscard]] Target drawn_target(const EchoImage& image, const fit::Hyperbola& curve);

}  // namespace rootecho::detect
