// A tree's statistics, for the whole and for each ring, sector and depth band.
// Ranges come from a Poisson bootstrap of the crossings. Each draw also moves all depths
// together, and all radii, within their own ranges, since the error of a velocity is common to a tree.
#include "survey/study/zones.hpp"

#include <algorithm>
#include <map>

#include "project/plan.hpp"
#include "radargram/random.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

using enum Statistic;
using Crossings = std::vector<const RootCrossing*>;

constexpr double cm2_per_m2 = 1e4;
constexpr double litres_per_m3 = 1000;
constexpr double distance_band_m = 0.5;

double disc_m2(double radius_m) { return std::numbers::pi * radius_m * radius_m; }

struct Values {
  std::array<std::optional<double>, statistic_count> all;
  std::optional<double>& operator[](Statistic statistic) { return all[std::to_underlying(statistic)]; }
};

/// -1 is the low end of the range and 1 the high end.
std::optional<double> shifted(const Estimate& estimate, double shift) {
  if (!estimate.value) return std::nullopt;
  const double end = (shift < 0 ? estimate.low : estimate.high).value_or(*estimate.value);
  return std::max(0.0, std::lerp(*estimate.value, end, std::abs(shift)));
}

Statistic class_of(double diameter_m) {
  if (diameter_m < 0.02) return count_under_2_cm;
  if (diameter_m < 0.05) return count_2_to_5_cm;
  return diameter_m < 0.1 ? count_5_to_10_cm : count_over_10_cm;
}

void add_sizes(Values& values, const Crossings& crossings, double shift) {
  for (const Statistic sum : {count_linked, count_sized, count_under_2_cm, count_2_to_5_cm, count_5_to_10_cm,
                              count_over_10_cm, cross_section_cm2, linked_length_m, linked_volume_l}) {
    values[sum] = 0;
  }
  for (const RootCrossing* crossing : crossings) {
    const std::optional<double> radius_m = shifted(crossing->radius_m, shift);
    const double growth = radius_m && crossing->radius_m.value > 0 ? *radius_m / *crossing->radius_m.value : 1;
    *values[count_linked] += crossing->linked ? 1 : 0;
    *values[linked_length_m] += crossing->length_m;
    *values[linked_volume_l] += crossing->volume_l.value_or(0) * growth * growth;
    if (!radius_m) continue;
    ++*values[count_sized];
    ++*values[class_of(2 * *radius_m)];
    *values[cross_section_cm2] += disc_m2(*radius_m) * cm2_per_m2;
  }
}

Values values_of(const Crossings& crossings, double scanned_m, double depth_shift = 0, double radius_shift = 0) {
  Values values;
  values[count] = crossings.size();
  values[roots_per_m] = crossings.size() / scanned_m;
  std::vector<double> depths_m, spreads_m;
  for (const RootCrossing* crossing : crossings) {
    if (const auto depth_m = shifted(crossing->depth_m, depth_shift)) depths_m.push_back(*depth_m);
    if (crossing->spread_m) spreads_m.push_back(*crossing->spread_m);
  }
  if (!depths_m.empty()) {
    values[depth_p25_m] = quantile(depths_m, 0.25);
    values[median_depth_m] = median(depths_m);
    values[depth_p75_m] = quantile(depths_m, 0.75);
    values[depth_p95_m] = quantile(depths_m, 0.95);
  }
  if (!spreads_m.empty()) {
    values[median_spread_m] = median(spreads_m);
    values[spread_p95_m] = quantile(spreads_m, 0.95);
  }
  add_sizes(values, crossings, radius_shift);
  return values;
}

/// Sizes that no root gave are unknown, not 0.
void drop_unknown(Values& values) {
  if (values[linked_length_m] > 0 && values[linked_volume_l] == 0) values[linked_volume_l].reset();
  if (values[count] == 0 || values[count_sized] > 0) return;
  for (const Statistic size :
       {count_under_2_cm, count_2_to_5_cm, count_5_to_10_cm, count_over_10_cm, cross_section_cm2}) {
    values[size].reset();
  }
}

/// Each crossing a Poisson number of times, with a mean of 1.
Crossings resampled(const Crossings& crossings, Random& random) {
  Crossings drawn;
  for (const RootCrossing* crossing : crossings) {
    double product = random.uniform();
    while (product > 1 / std::numbers::e) {
      drawn.push_back(crossing);
      product *= random.uniform();
    }
  }
  return drawn;
}

std::array<std::vector<double>, statistic_count> bootstrap(const Crossings& crossings, double scanned_m) {
  constexpr int draws = 400;
  // Every zone starts from the same seed, so that its ranges depend on nothing else in the study.
  Random random(1);
  std::array<std::vector<double>, statistic_count> drawn;
  for (int draw = 0; draw < (crossings.empty() ? 1 : draws); ++draw) {
    const double depth_shift = random.normal() / ninety_percent_deviations;
    const double radius_shift = random.normal() / ninety_percent_deviations;
    const Values values = values_of(resampled(crossings, random), scanned_m, depth_shift, radius_shift);
    for (std::size_t statistic = 0; statistic < statistic_count; ++statistic) {
      if (values.all[statistic]) drawn[statistic].push_back(*values.all[statistic]);
    }
  }
  return drawn;
}

/// Resampling cannot raise a count of none. The Poisson limit is 3, and it sets no limit on a sum of sizes.
void widen_zeros(Zone& zone) {
  constexpr double most_behind_none = 3;
  for (std::size_t index = 0; index < statistic_count; ++index) {
    Estimate& estimate = zone.statistics[index];
    const auto statistic = static_cast<Statistic>(index);
    if (estimate.value != 0) continue;
    if (statistic >= cross_section_cm2) estimate.high.reset();
    if (statistic == roots_per_m) estimate.high = most_behind_none / zone.scanned_m;
    if (statistic == count || (statistic >= count_linked && statistic <= count_over_10_cm)) {
      estimate.high = std::max(most_behind_none, estimate.high.value_or(0));
    }
  }
}

Zone measured(Zone zone, const Crossings& crossings) {
  if (zone.scanned_m <= 0) return zone;
  Values values = values_of(crossings, zone.scanned_m);
  drop_unknown(values);
  const auto drawn = bootstrap(crossings, zone.scanned_m);
  for (std::size_t statistic = 0; statistic < statistic_count; ++statistic) {
    const std::optional<double> value = values.all[statistic];
    if (!value) continue;
    zone.statistics[statistic] = {value, std::min(*value, quantile(drawn[statistic], 0.05)),
                                  std::max(*value, quantile(drawn[statistic], 0.95))};
  }
  widen_zeros(zone);
  zone.indices_per_m = indices_per_m(crossings, zone.scanned_m);
  return zone;
}

std::optional<double> echo_area_cm2(std::span<const Inspection> inspections, int line, int target_id) {
  const auto inspection = std::ranges::find(inspections, line, &Inspection::line);
  if (inspection == inspections.end()) return std::nullopt;
  const auto echo = std::ranges::find(inspection->echoes, target_id, &Inspection::Echo::target_id);
  return echo == inspection->echoes.end() ? std::nullopt : std::optional(echo->area_cm2);
}

std::optional<double> spread_m(const TreeMap& map, PlanPoint point) {
  if (map.tree.trunks.empty()) return std::nullopt;
  return distance(map.tree.trunks.front().at, point);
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
          .indices = {target.amplitude, target.echo_interval_ns, echo_area_cm2(inspections, line.line, target.id),
                      target.radius_m.value.transform([](double radius_m) { return disc_m2(radius_m) * cm2_per_m2; })}};
}

/// Shares a path's length, and the volume of a cylinder along it, among the targets that its links lead to.
void add_links(const TreeMap& map, const MapPath& path, std::vector<RootCrossing>& crossings) {
  std::vector<PlanPoint> points;
  points.reserve(path.targets.size());
  for (const int target : path.targets) points.push_back(map.targets[target].at);
  const double plan_m = Polyline(points).length_m();
  const std::optional<double> path_diameter_m = diameter_m(map, path);
  for (std::size_t place = 1; place < points.size() && plan_m > 0; ++place) {
    RootCrossing& crossing = crossings[path.targets[place]];
    const double length_m = path.length_m * distance(points[place - 1], points[place]) / plan_m;
    crossing.length_m += length_m;
    if (!crossing.radius_m.value && !path_diameter_m) continue;
    const double radius_m = crossing.radius_m.value ? *crossing.radius_m.value : *path_diameter_m / 2;
    crossing.volume_l = crossing.volume_l.value_or(0) + length_m * disc_m2(radius_m) * litres_per_m3;
  }
}

std::vector<RootCrossing> crossings_of(const TreeMap& map, std::span<const Inspection> inspections) {
  std::vector<RootCrossing> all, roots;
  all.reserve(map.targets.size());
  for (const MapTarget& placed : map.targets) all.push_back(crossing_of(map, placed, inspections));
  for (const MapPath& path : map.paths) {
    if (path.kind == PathClass::root) add_links(map, path, all);
  }
  for (std::size_t target = 0; target < all.size(); ++target) {
    if (is_root(map, map.targets[target])) roots.push_back(std::move(all[target]));
  }
  return roots;
}

/// Sorts lengths of line and crossings into their zones.
class Zoning {
 public:
  Zoning(const TreeMap& map, double band_m) : map_(map), band_m_(band_m) {}

  void add(const LineStep& step) {
    for (Part* part : parts_at(step.at, step.line->ring_radius_m)) part->scanned_m += step.length_m;
    for (int band = 0; band * band_m_ < step.line->depth_reached_m; ++band) depth_part(band).scanned_m += step.length_m;
  }

  void add(const RootCrossing& crossing) {
    for (Part* part : parts_at(crossing.at, crossing.ring_radius_m)) part->crossings.push_back(&crossing);
    if (!crossing.depth_m.value) return;
    depth_part(static_cast<int>(std::max(0.0, *crossing.depth_m.value) / band_m_)).crossings.push_back(&crossing);
  }

  /// The whole tree comes first.
  [[nodiscard]] std::vector<Zone> zones() const {
    std::vector<Zone> zones;
    for (const auto& [key, part] : parts_) {
      const auto& [by, from, to] = key;
      zones.push_back(measured({by, from, to, part.scanned_m}, part.crossings));
    }
    return zones;
  }

 private:
  struct Part {
    double scanned_m = 0;
    Crossings crossings;
  };

  Part& depth_part(int band) { return parts_[{Division::depth, band * band_m_, (band + 1) * band_m_}]; }

  std::vector<Part*> parts_at(PlanPoint point, std::optional<double> ring_radius_m) {
    constexpr double sector_deg = full_turn_deg / Density::sectors;
    const double middle_deg = sector_of(map_.density.centre, point) * sector_deg;
    std::vector parts{&parts_[{Division::tree, 0, 0}],
                      &parts_[{Division::sector, middle_deg - sector_deg / 2, middle_deg + sector_deg / 2}]};
    if (ring_radius_m) {
      parts.push_back(&parts_[{Division::ring, *ring_radius_m, *ring_radius_m}]);
    } else if (const auto from_trunk_m = spread_m(map_, point)) {
      const double from_m = std::floor(*from_trunk_m / distance_band_m) * distance_band_m;
      parts.push_back(&parts_[{Division::distance, from_m, from_m + distance_band_m}]);
    }
    return parts;
  }

  const TreeMap& map_;
  double band_m_;
  std::map<std::tuple<Division, double, double>, Part> parts_;
};

/// One line has no neighbour to link to, so these are unknown, not 0.
void forget_links(Zone& zone) {
  for (const Statistic linked : {count_linked, linked_length_m, linked_volume_l}) {
    zone.statistics[std::to_underlying(linked)] = {};
  }
}

void add_lines(TreeSummary& tree, const TreeMap& map) {
  std::vector<double> velocities;
  for (const MapLine& line : map.lines) {
    if (line.left_out) continue;
    ++tree.mapped_lines;
    tree.surveyed_m2 = tree.surveyed_m2.value_or(0) + 2 * line.half_width_m * line.length_m;
    if (line.velocity_m_per_ns) velocities.push_back(*line.velocity_m_per_ns);
  }
  if (!velocities.empty()) tree.velocity_m_per_ns = median(velocities);
}

}  // namespace

std::vector<LineStep> steps_of(const TreeMap& map) {
  constexpr double step_m = 0.01, most_steps_a_line = 10'000;
  std::vector<LineStep> steps;
  for (const MapLine& line : map.lines) {
    if (line.left_out || line.length_m <= 0) continue;
    const Polyline way(line.points);
    const int pieces = static_cast<int>(std::min(most_steps_a_line, std::ceil(line.length_m / step_m)));
    for (int piece = 0; piece < pieces; ++piece) {
      steps.push_back({way.at((piece + 0.5) / pieces * way.length_m()), line.length_m / pieces, &line});
    }
  }
  return steps;
}

Indices indices_per_m(std::span<const RootCrossing* const> crossings, double scanned_m) {
  Indices indices;
  for (std::size_t index = 0; index < index_count; ++index) {
    double sum = 0, known = 0;
    for (const RootCrossing* crossing : crossings) {
      sum += crossing->indices[index].value_or(0);
      known += crossing->indices[index] ? 1 : 0;
    }
    if (crossings.empty() || static_cast<BiomassIndex>(index) == BiomassIndex::echo_interval) {
      indices[index] = sum / scanned_m;
    } else if (known > 0) {
      indices[index] = sum / known * crossings.size() / scanned_m;
    }
  }
  return indices;
}

TreeSummary summary_of(const TreeMap& map, std::span<const Inspection> inspections, double band_m) {
  const Trunk trunk = map.tree.trunks.empty() ? Trunk{} : map.tree.trunks.front();
  TreeSummary tree{.name = map.tree.name,
                   .crossings = crossings_of(map, inspections),
                   .stem_diameter_m = trunk.stem_diameter_m,
                   .protection_radius_m = protection_radius_m(trunk),
                   .depth_reached_m = map.depth_reached_m,
                   .thinnest_root_m = map.thinnest_root_m};
  add_lines(tree, map);
  Zoning zoning(map, band_m);
  for (const LineStep& step : steps_of(map)) zoning.add(step);
  for (const RootCrossing& crossing : tree.crossings) zoning.add(crossing);
  tree.zones = zoning.zones();
  if (tree.zones.empty()) return tree;
  if (tree.mapped_lines == 1) std::ranges::for_each(tree.zones, forget_links);
  tree.whole = tree.zones.front();
  tree.zones.erase(tree.zones.begin());
  if (tree.mapped_lines == 1) return tree;
  tree.paths = static_cast<int>(std::ranges::count(map.paths, PathClass::root, &MapPath::kind));
  return tree;
}

}  // namespace rootecho::survey
