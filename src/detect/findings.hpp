#pragma once

#include <optional>
#include <span>

#include "detect/sighting.hpp"
#include "project/settings.hpp"

namespace rootecho::detect {

/// What is known of a line apart from its echoes.
struct LineFacts {
  /// Of the whole line, with time zero set.
  Axes axes;
  Antenna antenna;
  double time_zero_ns = 0;
  std::optional<double> user_permittivity;
  std::optional<double> header_permittivity;
  bool is_gather = false;
};

/// Joins the sections of a line: one velocity for all its targets, and from that their depths. The velocity is the
/// user's, or else the hyperbolas', the one that focuses best or the header's, in that order.
[[nodiscard]] Findings line_findings(std::span<const SectionSightings> sections, const LineFacts& line);

/// Gives a target the position, time and depth of its apex, as far as the line knows them.
void locate(Target& target, const Axes& axes, const Findings& findings);

/// A false root costs more than a missed one; for pipes and bars it is the other way round.
[[nodiscard]] double default_threshold(Sought sought);

}  // namespace rootecho::detect
