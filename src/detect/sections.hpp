#pragma once

#include <vector>

#include "detect/sighting.hpp"
#include "radargram/recording.hpp"

/// A line of any length is searched in overlapping sections of bounded size.
namespace rootecho::detect {

struct Span {
  /// The traces that are read.
  int first = 0;
  int count = 0;
  /// The part whose targets are this section's to report; the ends of a line are open.
  double own_start = 0;
  double own_end = 0;
};

/// At least one. Those of a closed ring reach past its ends, round the seam.
[[nodiscard]] std::vector<Span> spans_of(const ChannelInfo& line, bool closed = false);

/// Adds the next section's own sightings. One on the border, which both sections see, is kept once.
void append(std::vector<SectionSightings>& sections, SectionSightings next, const Span& span);

/// Keeps each sighting of a closed ring once, and within the file, whose last trace lies at its first.
void join_at_seam(std::vector<SectionSightings>& sections, int last_trace);

}  // namespace rootecho::detect
