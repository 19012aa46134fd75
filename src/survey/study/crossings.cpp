#include "survey/study/crossings.hpp"

#include <algorithm>

#include "project/plan.hpp"
#include "radargram/statistics.hpp"
#include "survey/study/chances.hpp"

namespace rootecho::survey {
namespace {

/// One for each of the map's targets.
using Crossings = std::vector<RootCrossing>;

std::optional<double> echo_area_cm2(std::span<const Inspection> inspections, int line, int target_id) {
  const auto inspection = std::ranges::find(inspections, line, &Inspection::line);
  if (inspection == inspections.end()) return std::nullopt;
  const auto echo = std::ranges::find(inspection->echoes, target_id, &Inspection::Echo::target_id);
  return echo == inspection->echoes.end() ? std::nullopt : std::optional(echo->area_cm2);
}

RootCrossing crossing_of(const TreeMap& map, const MapTarget& placed, std::span<const Inspection> inspections) {
  const MapLine& line = map.lines[placed.map_line];
  const Target& target = placed.target;
  return {.line = line.line,
          .file = line.file,
          .target_id = target.id,
          .at = placed.at,
          .ring_radius_m = line.ring_radius_m,
          .spread_m = spread_m(map, placed.at),
          .sector = sector_of(map.density.centre, placed.at),
          .depth_m = target.depth_m,
          .radius_m = target.radius_m,
          .linked = placed.path.has_value(),
          .indices = {target.amplitude, target.echo_interval_ns, echo_area_cm2(inspections, line.line, target.id)}};
}

Estimate spread_of(const std::vector<double>& radii_m) {
  return {median(radii_m), quantile(radii_m, 0.05), quantile(radii_m, 0.95)};
}

/// What the tree's likely roots measure.
struct UsualRoot {
  /// Empty if too few have one to stand for the others.
  Estimate radius_m;
  double strength = 0;
};

UsualRoot usual_root(const TreeMap& map, const Crossings& crossings) {
  constexpr double least_sized_share = 0.25;
  std::vector<double> radii_m, strengths;
  for (std::size_t target = 0; target < crossings.size(); ++target) {
    if (crossings[target].chance.value < 0.5) continue;
    if (crossings[target].radius_m.value) radii_m.push_back(*crossings[target].radius_m.value);
    strengths.push_back(echo_strength(map.targets[target].target).value_or(0));
  }
  if (radii_m.empty() || radii_m.size() < least_sized_share * strengths.size()) return {};
  return {spread_of(radii_m), median(strengths)};
}

std::vector<double> other_radii_on_path_m(const TreeMap& map, int target) {
  std::vector<double> radii_m;
  if (!map.targets[target].path) return radii_m;
  for (const int other : map.paths[*map.targets[target].path].targets) {
    const std::optional<double> radius_m = map.targets[other].target.radius_m.value;
    if (other != target && radius_m) radii_m.push_back(*radius_m);
  }
  return radii_m;
}

/// A thin root that is crossed obliquely can pass for a very thick one, and one such radius outweighs fifty right
/// ones in a sum of areas. So a radius of twice that of the rest of its path is not believed, nor one of twice the
/// tree's without a stronger echo to match. These then stand in, as they do for a missing radius.
void settle_radii(const TreeMap& map, Crossings& crossings) {
  constexpr double most_over_usual = 2, clearly_stronger = 0.3;
  const UsualRoot usual = usual_root(map, crossings);
  for (int index = 0; index < std::ssize(crossings); ++index) {
    const Target& target = map.targets[index].target;
    const std::vector<double> others_m = other_radii_on_path_m(map, index);
    const Estimate stand_in_m = others_m.empty() ? usual.radius_m : spread_of(others_m);
    const bool borne_out = target.review != Review::none || !stand_in_m.value ||
                           target.radius_m.value <= most_over_usual * *stand_in_m.value ||
                           (others_m.empty() && echo_strength(target) > usual.strength + clearly_stronger);
    RootCrossing& crossing = crossings[index];
    crossing.sized = target.radius_m.value && borne_out;
    if (!crossing.sized) crossing.radius_m = stand_in_m;
    crossing.indices[std::to_underlying(BiomassIndex::cross_section)] = crossing.radius_m.value.transform(disc_cm2);
  }
}

/// Shares a path's length, and the volume of a cylinder along it, among the targets that its links lead to.
void add_links(const MapPath& path, Crossings& crossings) {
  constexpr double litres_per_cm2_m = 0.1;
  std::vector<PlanPoint> points;
  points.reserve(path.targets.size());
  for (const int target : path.targets) points.push_back(crossings[target].at);
  const double plan_m = Polyline(points).length_m();
  for (std::size_t place = 1; place < points.size() && plan_m > 0; ++place) {
    RootCrossing& crossing = crossings[path.targets[place]];
    crossing.length_m += path.length_m * distance(points[place - 1], points[place]) / plan_m;
    if (!crossing.radius_m.value) continue;
    crossing.volume_l = crossing.length_m * disc_cm2(*crossing.radius_m.value) * litres_per_cm2_m;
  }
}

}  // namespace

double disc_cm2(double radius_m) {
  constexpr double cm2_per_m2 = 1e4;
  return std::numbers::pi * radius_m * radius_m * cm2_per_m2;
}

std::optional<double> spread_m(const TreeMap& map, PlanPoint point) {
  if (map.tree.trunks.empty()) return std::nullopt;
  return distance(map.tree.trunks.front().at, point);
}

std::vector<RootCrossing> crossings_of(const TreeMap& map, std::span<const Inspection> inspections) {
  const std::vector<Estimate> chances = root_chances(map);
  Crossings all, roots;
  all.reserve(map.targets.size());
  for (std::size_t target = 0; target < map.targets.size(); ++target) {
    all.emplace_back(crossing_of(map, map.targets[target], inspections)).chance = chances[target];
  }
  settle_radii(map, all);
  for (const MapPath& path : map.paths) {
    if (path.kind == PathClass::root) add_links(path, all);
  }
  for (std::size_t target = 0; target < all.size(); ++target) {
    if (is_root(map, map.targets[target])) roots.push_back(std::move(all[target]));
  }
  return roots;
}

}  // namespace rootecho::survey
