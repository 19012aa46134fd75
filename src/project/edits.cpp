#include "project/edits.hpp"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace rootecho {
namespace {

/// 1 at the edge of the region in which another run may place the same target.
double distance_from(const Target& target, GridPoint point, double period_samples) {
  constexpr double least_reach = 3, reach_of_width = 1.0 / 6;
  const double across = std::max(least_reach, (target.box.right - target.box.left) * reach_of_width);
  const double down = std::max(least_reach, period_samples);
  return std::hypot((point.trace - target.apex.trace) / across, (point.sample - target.apex.sample) / down);
}

}  // namespace

bool vouches(const TargetEdit& edit) {
  if (edit.review == Review::rejected) return false;
  return edit.review != Review::none || !edit.note.empty() || edit.dug_depth_m || edit.dug_diameter_m;
}

std::vector<int> match_edits(const Findings& findings, std::span<const TargetEdit> edits, double period_samples) {
  struct Pair {
    bool hidden;
    double distance;
    int edit;
    int target;
    auto operator<=>(const Pair&) const = default;
  };
  std::vector<Pair> pairs;
  for (int edit = 0; edit < std::ssize(edits); ++edit) {
    const GridPoint moved_to = edits[edit].curve ? edits[edit].curve->apex : edits[edit].anchor;
    for (int index = 0; index < std::ssize(findings.targets); ++index) {
      const Target& target = findings.targets[index];
      const double distance = std::min(distance_from(target, edits[edit].anchor, period_samples),
                                       distance_from(target, moved_to, period_samples));
      // A target that a person adds beside a detected one is a second target.
      const double reach = edits[edit].review == Review::added ? 0.5 : 1;
      if (distance <= reach) pairs.push_back({target.confidence < findings.min_confidence, distance, edit, index});
    }
  }
  std::ranges::sort(pairs, [](const Pair& first, const Pair& second) {
    // The very target that the edit was made on comes before one that is merely shown.
    return std::tuple(first.distance > 0, first) < std::tuple(second.distance > 0, second);
  });

  std::vector edit_of_target(findings.targets.size(), no_edit);
  std::vector<bool> used(edits.size());
  for (const Pair& pair : pairs) {
    if (used[pair.edit] || edit_of_target[pair.target] != no_edit) continue;
    used[pair.edit] = true;
    edit_of_target[pair.target] = pair.edit;
  }
  return edit_of_target;
}

}  // namespace rootecho
