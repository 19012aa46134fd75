#include "survey/root_system.hpp"

#include <algorithm>

#include "project/layout.hpp"
#include "project/plan.hpp"
#include "radargram/random.hpp"
#include "radargram/text.hpp"
#include "survey/line_index.hpp"

namespace rootecho::survey {
namespace {

constexpr double step_m = 0.05;
constexpr double longest_root_m = 7;
constexpr double thinnest_radius_m = 0.01;
constexpr double shallowest_m = 0.12;
constexpr double deepest_m = 0.6;
/// Random walks, as their standard deviation after a metre.
constexpr double wander_deg = 18;
constexpr double slope_wander = 0.1;
/// How fast, for each metre, a root turns back outwards, levels off and thins.
constexpr double outward_pull = 0.5;
constexpr double levelling = 1;
constexpr double taper = 0.12;
constexpr double forks_per_m = 0.3;
constexpr double branch_share = 0.75;

constexpr int most_rings = 20;
constexpr int most_grid_lines = 60;
constexpr int most_main_roots = 40;

/// The growing end of a root.
struct Tip {
  PlanPoint at;
  double heading_deg = 0;
  double depth_m = 0;
  double slope = 0;
  double radius_m = 0;
  double grown_m = 0;
  std::optional<int> last_crossing;
  double since_crossing_m = 0;
};

Placement placement_of(const TreeScene& scene, int index) {
  constexpr double usual_spacing_m = 0.4, usual_parallel_spacing_m = 0.25, clear_of_trunk_m = 0.5;
  const bool parallel = scene.pattern == SurveyPattern::parallel;
  const double spacing_m = scene.spacing_m.value_or(parallel ? usual_parallel_spacing_m : usual_spacing_m);
  if (scene.pattern == SurveyPattern::rings) return nth_placement(RingPattern{.spacing_m = spacing_m}, index);
  if (parallel) {
    return nth_placement(GridPattern{.origin = {-3, 0.6}, .length_m = 6, .spacing_m = spacing_m, .zigzag = true},
                         index);
  }
  const int each_way = (scene.lines + 1) / 2;
  const double side_m = each_way * spacing_m;
  const GridPattern eastwards{{-side_m / 2, clear_of_trunk_m + spacing_m / 2}, 90, side_m, spacing_m, true};
  const GridPattern northwards{{(side_m - spacing_m) / 2, clear_of_trunk_m}, 0, side_m, spacing_m, true};
  return index < each_way ? nth_placement(eastwards, index) : nth_placement(northwards, index - each_way);
}

MapLine laid(const Placement& placement) {
  if (placement.course != Course::ring) return {.points = placement.points};
  return {.points =
              arc_points(placement.points.front(), placement.radius_m, placement.start_deg, *sweep_deg(placement))};
}

class Grower {
 public:
  Grower(const TreeScene& scene, SimulatedTree& tree, std::span<const MapLine> lines, Random& random)
      : scene_(scene), tree_(tree), index_(lines), random_(random) {}

  void grow(Tip tip) {
    for (; tip.radius_m > thinnest_radius_m && tip.grown_m < longest_root_m; advance(tip)) {
      if (random_.chance(forks_per_m * step_m)) grow(branch_of(tip));
    }
  }

 private:
  Tip branch_of(Tip tip) {
    tip.heading_deg += random_.uniform(25, 55) * (random_.chance(0.5) ? 1 : -1);
    tip.slope += random_.normal(0, slope_wander);
    tip.radius_m *= branch_share;
    tip.since_crossing_m = 0;
    return tip;
  }

  void advance(Tip& tip) {
    const double off_radial_deg = std::remainder(tip.heading_deg - bearing_deg(tip.at), full_turn_deg);
    tip.heading_deg += random_.normal(0, wander_deg * std::sqrt(step_m)) - outward_pull * step_m * off_radial_deg;
    tip.slope += random_.normal(0, slope_wander * std::sqrt(step_m)) - levelling * step_m * tip.slope;
    tip.depth_m = std::clamp(tip.depth_m + tip.slope * step_m, shallowest_m, deepest_m);
    tip.radius_m *= 1 - taper * step_m;
    const PlanPoint next = tip.at + towards(tip.heading_deg) * step_m;
    for (const LineIndex::Crossing& crossing : index_.crossings(tip.at, next)) note(tip, crossing);
    tip.at = next;
    tip.grown_m += step_m;
    tip.since_crossing_m += step_m;
  }

  void note(Tip& tip, const LineIndex::Crossing& crossing) {
    constexpr double flattest_deg = 15;
    const Polyline& way = index_.way(crossing.map_line);
    const double along_m = way.nearest_along_m(tip.at + towards(tip.heading_deg) * crossing.away_m);
    Scene& section = tree_.lines[crossing.map_line].scene;
    const double seen_m = along_m + random_.normal(0, scene_.position_error_m), length_m = section.line.length_m;
    const SceneTarget target{
        .position_m = scene_.pattern == SurveyPattern::rings ? seen_m - std::floor(seen_m / length_m) * length_m
                                                             : std::clamp(seen_m, 0.0, length_m),
        .depth_m = tip.depth_m,
        .radius_m = tip.radius_m,
        .crossing_deg = std::max(flattest_deg, std::asin(std::min(1.0, crossing.sine)) / radians_per_degree)};
    section.targets.push_back(target);
    tree_.crossings.push_back(
        {crossing.map_line, target, tip.last_crossing, tip.last_crossing ? tip.since_crossing_m + crossing.away_m : 0});
    tip.last_crossing = static_cast<int>(tree_.crossings.size()) - 1;
    tip.since_crossing_m = -crossing.away_m;
  }

  const TreeScene& scene_;
  SimulatedTree& tree_;
  LineIndex index_;
  Random& random_;
};

void add_stones(Scene& section, double per_m, Random& random) {
  for (int step = 0; step * step_m < section.line.length_m; ++step) {
    if (!random.chance(per_m * step_m)) continue;
    section.targets.push_back({.material = Substance::stone,
                               .position_m = step * step_m,
                               .depth_m = random.uniform(shallowest_m, deepest_m),
                               .radius_m = random.uniform(0.015, 0.035)});
  }
}

/// What lies near one end of a ring's file echoes at the other end too.
void repeat_round_the_seam(Scene& ring) {
  constexpr double heard_within_m = 1.5;
  for (SceneTarget target : std::vector(ring.targets)) {
    const bool near_start = target.position_m < ring.line.length_m / 2;
    if (std::min(target.position_m, ring.line.length_m - target.position_m) > heard_within_m) continue;
    target.position_m += near_start ? ring.line.length_m : -ring.line.length_m;
    ring.targets.push_back(target);
  }
}

/// Lower frequencies and slower soils need a longer record, and higher ones closer traces.
SceneLine line_of(const TreeScene& scene, const Placement& placement) {
  constexpr double usual_window_ns = 20, usual_mhz = 900, highest_usual_permittivity = 9;
  const double slower = std::sqrt(std::max(1.0, scene.permittivity.value_or(1) / highest_usual_permittivity));
  SceneLine line{
      .length_m = *planned_length_m(placement),
      .time_window_ns = usual_window_ns * slower * std::sqrt(std::max(1.0, usual_mhz / scene.frequency_mhz))};
  if (scene.frequency_mhz * slower > 1.25 * usual_mhz) {
    line.trace_spacing_m /= 2;
    line.samples *= 2;
  }
  return line;
}

Result<void> check(const TreeScene& scene) {
  constexpr double least_spacing_m = 0.05, widest_spacing_m = 1, lowest_mhz = 200, highest_mhz = 2000;
  if (scene.spacing_m && !(*scene.spacing_m >= least_spacing_m && *scene.spacing_m <= widest_spacing_m)) {
    return failure(ErrorKind::bad_setting, text("give a spacing from {} to {} m.", least_spacing_m, widest_spacing_m));
  }
  if (!(scene.frequency_mhz >= lowest_mhz && scene.frequency_mhz <= highest_mhz)) {
    return failure(ErrorKind::bad_setting, text("give a frequency from {} to {} MHz.", lowest_mhz, highest_mhz));
  }
  const int most_lines = scene.pattern == SurveyPattern::rings ? most_rings : most_grid_lines;
  if (scene.lines >= 1 && scene.lines <= most_lines && scene.main_roots >= 0 && scene.main_roots <= most_main_roots) {
    return {};
  }
  return failure(ErrorKind::bad_setting,
                 text("give from 1 to {} lines, and up to {} roots.", most_lines, most_main_roots));
}

}  // namespace

Result<SimulatedTree> simulate_tree(const TreeScene& scene) {
  if (const auto possible = check(scene); !possible) return failure(possible);
  Random random(scene.seed);
  SimulatedTree tree{.stem_diameter_m = random.integer(25, 40) / 100.0};
  const Soil soil{.permittivity = scene.permittivity.value_or(random.uniform(5, 9)),
                  .conductivity_s_per_m = 0.003,
                  .variation = 0.04,
                  .stones_per_m2 = scene.stoniness};
  std::vector<MapLine> lines;
  for (int index = 0; index < scene.lines; ++index) {
    const Placement placement = placement_of(scene, index);
    lines.push_back(laid(placement));
    tree.lines.push_back({placement,
                          {.soil = soil,
                           .antenna = {.frequency_mhz = scene.frequency_mhz},
                           .line = line_of(scene, placement),
                           .instrument = {.ringing = 0.1, .noise = 0.001, .jitter_ns = 0.01},
                           .seed = random.integer(1, 1'000'000)}});
  }
  Grower grower(scene, tree, lines, random);
  const double first_deg = random.uniform(0, full_turn_deg);
  for (int root = 0; root < scene.main_roots; ++root) {
    const double heading_deg = first_deg + full_turn_deg * (root + random.uniform(-0.3, 0.3)) / scene.main_roots;
    grower.grow({.at = towards(heading_deg) * (tree.stem_diameter_m / 2),
                 .heading_deg = heading_deg,
                 .depth_m = random.uniform(0.15, 0.45),
                 .radius_m = random.uniform(0.022, 0.04)});
  }
  for (SimulatedLine& line : tree.lines) {
    add_stones(line.scene, scene.clutter_per_m * scene.stoniness, random);
    if (scene.pattern == SurveyPattern::rings) repeat_round_the_seam(line.scene);
  }
  return tree;
}

}  // namespace rootecho::survey
