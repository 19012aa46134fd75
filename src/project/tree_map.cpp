#include "project/tree_map.hpp"

#include <algorithm>
#include <array>

#include <magic_enum/magic_enum.hpp>

#include "project/plan.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho {
namespace {

template <class Measure>
std::optional<double> mean_along(const TreeMap& map, const MapPath& path, Measure measure) {
  std::vector<double> known;
  for (std::size_t place = path.parent ? 1 : 0; place < path.targets.size(); ++place) {
    if (const std::optional<double> value = measure(map.targets[path.targets[place]].target)) known.push_back(*value);
  }
  return known.empty() ? std::nullopt : std::optional(mean(known));
}

}  // namespace

std::string label_of(const std::string& tree_name) { return tree_name.empty() ? "site" : tree_name; }

std::string_view label_of(PathClass kind) { return magic_enum::enum_name(kind); }

std::string path_name(const TreeMap& map, int path) {
  return map.tree.name.empty() ? text("{}", path + 1) : text("{}-{}", map.tree.name, path + 1);
}

std::string_view sector_name(int sector) {
  static constexpr std::array<std::string_view, Density::sectors> names{"N", "NE", "E", "SE", "S", "SW", "W", "NW"};
  return names[sector];
}

int sector_of(PlanPoint centre, PlanPoint point) {
  return static_cast<int>(std::lround(bearing_deg(point - centre) / full_turn_deg * Density::sectors)) %
         Density::sectors;
}

PathClass class_of(const TreeMap& map, std::optional<int> path) {
  if (path) return map.paths[*path].kind;
  return map.sought == Sought::rebar ? PathClass::reinforcement : PathClass::root;
}

bool has_bars(const TreeMap& map) {
  return std::ranges::any_of(map.lines, [](const MapLine& line) { return !line.bar_layers.empty(); });
}

bool is_root(const TreeMap& map, const MapTarget& target) { return class_of(map, target.path) == PathClass::root; }

std::optional<double> diameter_m(const Target& target) {
  return target.radius_m.value.transform([](double radius_m) { return 2 * radius_m; });
}

std::optional<double> diameter_m(const TreeMap& map, const MapPath& path) {
  return mean_along(map, path, [](const Target& target) { return diameter_m(target); });
}

std::optional<double> depth_m(const TreeMap& map, const MapPath& path) {
  return mean_along(map, path, [](const Target& target) { return target.depth_m.value; });
}

TargetRef ref_to(const TreeMap& map, int target) {
  return {map.lines[map.targets[target].map_line].line, map.targets[target].target.apex};
}

std::optional<int> find_target(const TreeMap& map, const TargetRef& ref) {
  // Another setting moves an apex by a small part of its hyperbola's box.
  constexpr double share_of_box = 0.25, least_tolerance = 3;
  std::optional<int> nearest;
  double least = 1;
  for (int index = 0; index < std::ssize(map.targets); ++index) {
    if (map.lines[map.targets[index].map_line].line != ref.line) continue;
    const Target& target = map.targets[index].target;
    const double traces = std::max(least_tolerance, share_of_box * (target.box.right - target.box.left));
    const double samples = std::max(least_tolerance, share_of_box * (target.box.bottom - target.box.top));
    const double away =
        std::hypot((target.apex.trace - ref.apex.trace) / traces, (target.apex.sample - ref.apex.sample) / samples);
    if (away > least) continue;
    least = away;
    nearest = index;
  }
  return nearest;
}

std::string name_of(const TreeMap& map, const TrenchWall::Crossing& crossing) {
  return crossing.path ? text("{} {}", label_of(map.paths[*crossing.path].kind), *crossing.path + 1) : "lone target";
}

double length_m(const std::vector<TrenchWall::Stretch>& stretches) {
  double sum_m = 0;
  for (const auto [from_m, to_m] : stretches) sum_m += to_m - from_m;
  return sum_m;
}

std::optional<double> protection_radius_m(const Trunk& trunk) {
  constexpr double stem_diameters = 12, largest_m = 15;
  return trunk.stem_diameter_m.transform([=](double stem_m) { return std::min(stem_diameters * stem_m, largest_m); });
}

}  // namespace rootecho
