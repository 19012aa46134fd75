#include "detect/sections.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

namespace rootecho::detect {
namespace {

constexpr int section_samples = 1 << 21;
constexpr int most_traces = 4096;
constexpr int fewest_traces = 256;
/// The share of a section that is read on either side, for the arms of its outermost targets.
constexpr int margin_divisor = 8;
/// Two sections may place one apex this many traces apart.
constexpr double border_traces = 8;

bool same_target(const Target& one, const Target& other) {
  const Box& box = one.box;
  return std::abs(one.apex.trace - other.apex.trace) <= std::max(1.0, (box.right - box.left) / 8) &&
         std::abs(one.apex.sample - other.apex.sample) <= box.bottom - box.top;
}

/// Enough for the arms of a target at the seam: half the depth of the record in a common soil.
int seam_margin(const ChannelInfo& ring, int most) {
  constexpr double usual_m_per_ns = 0.1;
  constexpr int largest_share = 4;
  most = std::min(most, ring.traces / largest_share);
  if (!ring.axes.trace_spacing_m || !ring.axes.timed) return most;
  const double depth_m = ring.samples * ring.axes.sample_interval_ns * usual_m_per_ns / 2;
  return static_cast<int>(std::min<double>(most, depth_m / 2 / *ring.axes.trace_spacing_m + border_traces));
}

Target moved_along(Target target, double traces) {
  for (double* trace : {&target.apex.trace, &target.box.left, &target.box.right}) *trace += traces;
  for (GridPoint& point : target.curve) point.trace += traces;
  return target;
}

}  // namespace

std::vector<Span> spans_of(const ChannelInfo& line, bool closed) {
  constexpr double open = std::numeric_limits<double>::infinity();
  const int longest = std::clamp(section_samples / line.samples, fewest_traces, most_traces);
  const int margin = longest / margin_divisor, own = longest - 2 * margin;
  const int count = line.traces <= longest ? 1 : (line.traces - 1) / own + 1;
  const auto border = [&](int index) { return static_cast<int>(std::int64_t{line.traces} * index / count); };
  std::vector<Span> spans;
  for (int index = 0; index < count; ++index) {
    const int start = border(index), end = border(index + 1), first = std::max(0, start - margin);
    spans.push_back({first, end - first + std::min(margin, line.traces - end), index == 0 ? -open : start,
                     index + 1 == count ? open : end});
  }
  const int round_the_seam = closed ? seam_margin(line, margin) : 0;
  spans.front().first -= round_the_seam;
  spans.front().count += round_the_seam;
  spans.back().count += round_the_seam;
  return spans;
}

void append(std::vector<SectionSightings>& sections, SectionSightings next, const Span& span) {
  std::erase_if(next.sightings, [&](const Sighting& sighting) {
    const double trace = sighting.target.apex.trace;
    if (trace < span.own_start - border_traces || trace >= span.own_end + border_traces) return true;
    const auto same = [&](const Sighting& earlier) { return same_target(earlier.target, sighting.target); };
    return !sections.empty() && std::ranges::any_of(sections.back().sightings, same);
  });
  sections.push_back(std::move(next));
}

void join_at_seam(std::vector<SectionSightings>& sections, int last_trace) {
  const double turn = last_trace;
  std::erase_if(sections.front().sightings,
                [](const Sighting& each) { return each.target.apex.trace < -border_traces; });
  std::vector<Target> at_start;
  for (const Sighting& sighting : sections.front().sightings) {
    if (sighting.target.apex.trace < 2 * border_traces) at_start.push_back(moved_along(sighting.target, turn));
  }
  std::erase_if(sections.back().sightings, [&](const Sighting& sighting) {
    const auto same = [&](const Target& earlier) { return same_target(earlier, sighting.target); };
    return sighting.target.apex.trace > turn + border_traces || std::ranges::any_of(at_start, same);
  });
  for (SectionSightings& section : sections) {
    for (Sighting& sighting : section.sightings) {
      Target& target = sighting.target;
      target = moved_along(target, -turn * std::floor(target.apex.trace / turn));
      target.box.left = std::max(target.box.left, 0.0);
      target.box.right = std::min(target.box.right, turn);
      std::erase_if(target.curve, [&](const GridPoint& point) { return point.trace < 0 || point.trace > turn; });
    }
  }
}

}  // namespace rootecho::detect
