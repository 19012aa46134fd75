// A tree's statistics, for the whole and for each ring, sector and depth band.
// Each target counts by its chance of being a root. A range comes from random draws of what lies under the lines:
// which targets are roots, how many roots were missed, and the errors of all depths and all radii together, since the
// error of a velocity is common to a tree.
#include "survey/study/zones.hpp"

#include <algorithm>
#include <map>

#include "project/plan.hpp"
#include "radargram/random.hpp"
#include "radargram/statistics.hpp"
#include "survey/study/crossings.hpp"

namespace rootecho::survey {
namespace {

using enum Statistic;
using Crossings = std::vector<const RootCrossing*>;

constexpr double distance_band_m = 0.5;
/// Roots that lie too close to another to be told apart, or that a line only grazes, for each one that is found.
constexpr double mean_missed_share = 0.06;
/// Fewer roots than this have no depth or spread.
constexpr double least_count = 0.5;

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

/// One possible truth.
struct Draw {
  /// The number of roots that each crossing stands for.
  std::vector<double> weights;
  double depth_shift = 0;
  double radius_shift = 0;
};

/// The crossings that have some measure, in its order, so that no draw need sort them.
class Ranking {
 public:
  Ranking(const Crossings& crossings, Estimate (*measure)(const RootCrossing&)) {
    for (std::size_t index = 0; index < crossings.size(); ++index) {
      if (Estimate estimate = measure(*crossings[index]); estimate.value)
        ranked_.emplace_back(index, std::move(estimate));
    }
    std::ranges::stable_sort(ranked_, {}, [](const auto& each) { return *each.second.value; });
  }

  /// The least value at or below which this fraction of the weight lies.
  [[nodiscard]] std::optional<double> quantile(double fraction, std::span<const double> weights, double shift) const {
    double total = 0, below = 0;
    for (const auto& [index, estimate] : ranked_) total += weights[index];
    if (total < least_count) return std::nullopt;
    for (const auto& [index, estimate] : ranked_) {
      below += weights[index];
      if (below >= fraction * total) return shifted(estimate, shift);
    }
    return std::nullopt;
  }

 private:
  std::vector<std::pair<std::size_t, Estimate>> ranked_;
};

/// The statistics of one zone's crossings.
class Census {
 public:
  Census(const Crossings& crossings, double scanned_m)
      : crossings_(crossings),
        scanned_m_(scanned_m),
        depths_(crossings, [](const RootCrossing& each) { return each.depth_m; }),
        spreads_(crossings, [](const RootCrossing& each) { return Estimate{each.spread_m}; }) {}

  [[nodiscard]] Values expected() const {
    Draw draw;
    for (const RootCrossing* crossing : crossings_) draw.weights.push_back(*crossing->chance.value);
    return values_of(draw);
  }

  [[nodiscard]] Values drawn(Random& random) const {
    const auto shift = [&] { return random.normal() / ninety_percent_deviations; };
    Draw draw{{}, shift(), shift()};
    const double chance_shift = shift(), missed_share = -mean_missed_share * std::log(1 - random.uniform());
    for (const RootCrossing* crossing : crossings_) {
      const bool is_real = random.chance(*shifted(crossing->chance, chance_shift));
      draw.weights.push_back(!is_real ? 0 : random.chance(missed_share) ? 2 : 1);
    }
    return values_of(draw);
  }

 private:
  [[nodiscard]] Values values_of(const Draw& draw) const {
    Values values;
    for (const Statistic sum : {count, count_linked, count_sized, count_under_2_cm, count_2_to_5_cm, count_5_to_10_cm,
                                count_over_10_cm, cross_section_cm2, linked_length_m, linked_volume_l}) {
      values[sum] = 0;
    }
    for (std::size_t index = 0; index < crossings_.size(); ++index) {
      add(values, *crossings_[index], draw.weights[index], draw.radius_shift);
    }
    values[roots_per_m] = *values[count] / scanned_m_;
    for (const auto& [statistic, fraction] :
         {std::pair(depth_p25_m, 0.25), {median_depth_m, 0.5}, {depth_p75_m, 0.75}, {depth_p95_m, 0.95}}) {
      values[statistic] = depths_.quantile(fraction, draw.weights, draw.depth_shift);
    }
    values[median_spread_m] = spreads_.quantile(0.5, draw.weights, 0);
    values[spread_p95_m] = spreads_.quantile(0.95, draw.weights, 0);
    return values;
  }

  static void add(Values& values, const RootCrossing& crossing, double weight, double radius_shift) {
    *values[count] += weight;
    *values[count_linked] += crossing.linked ? weight : 0;
    *values[linked_length_m] += weight * crossing.length_m;
    const std::optional<double> radius_m = shifted(crossing.radius_m, radius_shift);
    if (!radius_m) return;
    const double growth = crossing.radius_m.value > 0 ? *radius_m / *crossing.radius_m.value : 1;
    *values[linked_volume_l] += weight * crossing.volume_l.value_or(0) * growth * growth;
    *values[cross_section_cm2] += weight * disc_cm2(*radius_m);
    if (!crossing.sized) return;
    *values[count_sized] += weight;
    *values[class_of(2 * *radius_m)] += weight;
  }

  const Crossings& crossings_;
  double scanned_m_;
  Ranking depths_;
  Ranking spreads_;
};

/// Sizes that the roots did not give are unknown, not 0.
void drop_unknown(Values& values, const Crossings& crossings) {
  const auto lacks_radius = [](const RootCrossing* each) { return !each->radius_m.value && each->chance.value >= 0.5; };
  if (std::ranges::any_of(crossings, lacks_radius)) values[cross_section_cm2].reset();
  if (values[linked_length_m] > 0 && values[linked_volume_l] == 0) values[linked_volume_l].reset();
  if (values[count] < least_count || values[count_sized] > 0) return;
  for (const Statistic size : {count_under_2_cm, count_2_to_5_cm, count_5_to_10_cm, count_over_10_cm}) {
    values[size].reset();
  }
}

std::array<std::vector<double>, statistic_count> draws_of(const Census& census) {
  constexpr int draws = 400;
  // Every zone starts from the same seed, so that its ranges depend on nothing else in the study.
  Random random(1);
  std::array<std::vector<double>, statistic_count> drawn;
  for (int draw = 0; draw < draws; ++draw) {
    const Values values = census.drawn(random);
    for (std::size_t statistic = 0; statistic < statistic_count; ++statistic) {
      if (values.all[statistic]) drawn[statistic].push_back(*values.all[statistic]);
    }
  }
  return drawn;
}

/// The draws miss roots only beside those that were found, but one may be missed anywhere, and of any size.
void allow_for_one_more(Zone& zone) {
  for (std::size_t index = 0; index < statistic_count; ++index) {
    Estimate& estimate = zone.statistics[index];
    const auto statistic = static_cast<Statistic>(index);
    if (!estimate.value) continue;
    if (statistic >= cross_section_cm2 && estimate.value == 0) estimate.high.reset();
    if (statistic == roots_per_m) estimate.high = std::max(*estimate.high, *estimate.value + 1 / zone.scanned_m);
    if (statistic == count || (statistic >= count_linked && statistic <= count_over_10_cm)) {
      estimate.high = std::max(*estimate.high, *estimate.value + 1);
    }
  }
}

Zone measured(Zone zone, const Crossings& crossings) {
  if (zone.scanned_m <= 0) return zone;
  zone.targets = static_cast<int>(crossings.size());
  const Census census(crossings, zone.scanned_m);
  Values values = census.expected();
  drop_unknown(values, crossings);
  const auto drawn = draws_of(census);
  for (std::size_t statistic = 0; statistic < statistic_count; ++statistic) {
    const std::optional<double> value = values.all[statistic];
    if (!value || drawn[statistic].empty()) continue;
    zone.statistics[statistic] = {value, std::min(*value, quantile(drawn[statistic], 0.05)),
                                  std::max(*value, quantile(drawn[statistic], 0.95))};
  }
  allow_for_one_more(zone);
  zone.indices_per_m = indices_per_m(crossings, zone.scanned_m);
  return zone;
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
    double sum = 0, known = 0, all = 0;
    for (const RootCrossing* crossing : crossings) {
      const double chance = *crossing->chance.value;
      sum += chance * crossing->indices[index].value_or(0);
      known += crossing->indices[index] ? chance : 0;
      all += chance;
    }
    if (known > 0 && static_cast<BiomassIndex>(index) != BiomassIndex::echo_interval) {
      indices[index] = sum / known * all / scanned_m;
    } else if (all < least_count || static_cast<BiomassIndex>(index) == BiomassIndex::echo_interval) {
      indices[index] = sum / scanned_m;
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
