#include "survey/trench.hpp"

#include <algorithm>
#include <ranges>

namespace rootecho::survey {
namespace {

constexpr double step_m = 0.02;

/// Half the width of a digger's bucket or a saw's blade, and a little for the error of a position.
double beside_m(const TreeMap& map) {
  constexpr double of_bucket_m = 0.25, of_saw_m = 0.05;
  return map.sought == Sought::rebar ? of_saw_m : of_bucket_m;
}

std::optional<double> blend(std::optional<double> first, std::optional<double> second, double share) {
  return first && second ? std::lerp(*first, *second, share) : first ? first : second;
}

/// Where the depth is uncertain the shallow end of its range counts, and an unknown depth counts as cut.
TrenchWall::Crossing crossing_between(const Trench& trench, const TreeMap& map, int first, int second, double share) {
  const Target &a = map.targets[first].target, &b = map.targets[second].target;
  const PlanPoint at = between(map.targets[first].at, map.targets[second].at, share);
  const std::optional<double> depth_m = blend(a.depth_m.value, b.depth_m.value, share);
  const double shallowest_m = blend(a.depth_m.low, b.depth_m.low, share).value_or(depth_m.value_or(0));
  return {.along_m = nearest_share(trench.start, trench.end, at) * distance(trench.start, trench.end),
          .depth_m = depth_m,
          .diameter_m = blend(diameter_m(a), diameter_m(b), share),
          .target = share < 0.5 ? first : second,
          .path = map.targets[second].path,
          .cut = shallowest_m <= trench.depth_m};
}

double away_m(const Trench& trench, PlanPoint point) {
  return distance(point, between(trench.start, trench.end, nearest_share(trench.start, trench.end, point)));
}

/// A path that only runs beside the trench, or ends there, is met once, where it comes nearest.
void add_path(TrenchWall& wall, const Trench& trench, const TreeMap& map, const MapPath& path) {
  const std::size_t before = wall.crossings.size();
  for (std::size_t place = 1; place < path.targets.size(); ++place) {
    const int first = path.targets[place - 1], second = path.targets[place];
    const auto share = crossing_share(map.targets[first].at, map.targets[second].at, trench.start, trench.end);
    // A crossing at a target belongs to the link that ends there.
    if (share && (*share > 0 || place == 1))
      wall.crossings.push_back(crossing_between(trench, map, first, second, *share));
  }
  const int nearest = std::ranges::min(path.targets | std::views::drop(path.parent ? 1 : 0), {},
                                       [&](int target) { return away_m(trench, map.targets[target].at); });
  if (wall.crossings.size() == before && away_m(trench, map.targets[nearest].at) < beside_m(map)) {
    wall.crossings.push_back(crossing_between(trench, map, nearest, nearest, 0));
  }
}

template <class Holds>
std::vector<TrenchWall::Stretch> stretches_where(const Trench& trench, Holds holds) {
  const double length_m = distance(trench.start, trench.end);
  const int steps = static_cast<int>(std::ceil(length_m / step_m));
  std::vector<TrenchWall::Stretch> stretches;
  bool open = false;
  for (int step = 0; step < steps; ++step) {
    const bool here = holds(between(trench.start, trench.end, (step + 0.5) / steps));
    if (here && !open) stretches.push_back({length_m * step / steps});
    if (here) stretches.back().to_m = length_m * (step + 1) / steps;
    open = here;
  }
  return stretches;
}

}  // namespace

TrenchWall wall_of(const Trench& trench, const TreeMap& map, const LineIndex& index) {
  TrenchWall wall{.length_m = distance(trench.start, trench.end), .depth_m = trench.depth_m};
  for (const MapPath& path : map.paths) add_path(wall, trench, map, path);
  for (int target = 0; target < std::ssize(map.targets); ++target) {
    if (!map.targets[target].path && away_m(trench, map.targets[target].at) < beside_m(map)) {
      wall.crossings.push_back(crossing_between(trench, map, target, target, 0));
    }
  }
  std::ranges::stable_sort(wall.crossings, {}, &TrenchWall::Crossing::along_m);
  wall.unsurveyed = stretches_where(trench, [&](PlanPoint point) { return !index.surveyed(point); });
  wall.protected_ground = stretches_where(trench, [&](PlanPoint point) {
    return std::ranges::any_of(
        map.tree.trunks, [&](const Trunk& trunk) { return distance(point, trunk.at) < protection_radius_m(trunk); });
  });
  return wall;
}

}  // namespace rootecho::survey
