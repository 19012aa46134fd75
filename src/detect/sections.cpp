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

}  // namespace

std::vector<Span> spans_of(const ChannelInfo& line) {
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

}  // namespace rootecho::detect
