#include "survey/candidates.hpp"

#include <algorithm>
#include <set>

#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

constexpr double pi = std::numbers::pi;
/// A link may span three missed lines, or fewer obliquely.
constexpr double reach_in_spacings = 4.5;
constexpr int most_partners = 8;
constexpr double least_odds = 1e-3;
/// The chance that a line misses an object that it crosses squarely; it misses most that it only grazes.
constexpr double square_miss = 0.2;
constexpr double grazing_sine = 0.6;
constexpr double position_error_m = 0.03;
/// Roots run outwards from the trunk, give or take this angle; a share of objects pays the trunk no heed.
constexpr double radial_spread_rad = 0.4;
constexpr double heedless_share = 0.12;

/// How thickly targets lie, were they scattered by chance.
struct Scatter {
  double per_m = 0;
  double depth_range_m = 0;
};

std::vector<Node> nodes_of(const TreeMap& map, const LineIndex& index) {
  constexpr double usual_soil_m_per_ns = 0.1;
  std::vector<double> velocities;
  for (const MapLine& line : map.lines) {
    if (line.velocity_m_per_ns) velocities.push_back(*line.velocity_m_per_ns);
  }
  const double velocity = velocities.empty() ? usual_soil_m_per_ns : median(velocities);
  std::vector<Node> nodes;
  for (const MapTarget& placed : map.targets) {
    const Target& target = placed.target;
    // Lines that only cross each other have no spacing; their targets may still meet.
    constexpr double lone_spacing_m = 0.25;
    const double spacing_m = index.spacing_m(placed.map_line).value_or(lone_spacing_m);
    // Lines are laid close together only where positions are that good.
    constexpr double errors_in_a_spacing = 7;
    nodes.push_back(
        {.at = placed.at,
         .heading = index.way(placed.map_line).heading_at(placed.along_m),
         .depth_m = target.apex_time_ns ? *target.apex_time_ns * velocity / 2 : target.depth_m.value.value_or(0),
         .spacing_m = spacing_m,
         .error_m = std::min(position_error_m, spacing_m / errors_in_a_spacing)});
  }
  return nodes;
}

Scatter scatter_of(const TreeMap& map, const std::vector<Node>& nodes) {
  constexpr double least_per_m = 0.3, least_range_m = 0.1;
  double line_m = 0;
  for (const MapLine& line : map.lines) line_m += line.left_out ? 0 : line.length_m;
  std::vector<double> depths_m(nodes.size());
  std::ranges::transform(nodes, depths_m.begin(), &Node::depth_m);
  return {std::max(least_per_m, std::ranges::count(map.targets, false, &MapTarget::faint) / line_m),
          std::max(least_range_m, 1.25 * quantile(depths_m, 0.9))};
}

/// Over the half turn in which a link's direction can lie.
double direction_density(const Tree& tree, const Node& a, const Node& b) {
  const PlanPoint along = unit(b.at - a.at), middle = between(a.at, b.at, 0.5);
  // With nothing else to go by: a line meets objects in proportion to the sine of their angle to it.
  const double met = (std::abs(cross(along, a.heading)) + std::abs(cross(along, b.heading))) / 4;
  if (tree.trunks.empty()) return std::lerp(met, 1 / pi, heedless_share);
  const Trunk& trunk = std::ranges::min(tree.trunks, {}, [&](const Trunk& each) { return distance(each.at, middle); });
  const double off_radial = std::asin(std::min(1.0, std::abs(cross(along, unit(middle - trunk.at)))));
  const double spread = std::hypot(radial_spread_rad, std::hypot(a.error_m, b.error_m) / distance(a.at, b.at));
  return std::lerp(bell(off_radial, std::min(spread, 1.0)), 1 / pi, heedless_share);
}

double size_odds(const Target& a, const Target& b) {
  constexpr double unlike_materials = 0.4, spread_on_one = 0.35, spread_between_two = 0.7;
  const bool unlike = a.kind != b.kind && a.kind != Material::unknown && b.kind != Material::unknown;
  double odds = unlike ? unlike_materials : 1;
  if (a.radius_m.value > 0.0 && b.radius_m.value > 0.0) {
    const double change = std::log(*a.radius_m.value / *b.radius_m.value);
    // Sizes are rough, so they have half a say.
    odds *= std::sqrt(bell(change, spread_on_one) / bell(change, spread_between_two));
  }
  return odds;
}

double depth_density(const Node& a, const Node& b) {
  constexpr double least_error_m = 0.004;
  constexpr double error_share = 0.035;
  constexpr double usual_slope = 0.06;
  const double error_m = least_error_m + error_share * std::abs(a.depth_m + b.depth_m) / 2;
  return bell(a.depth_m - b.depth_m, std::hypot(error_m, usual_slope * distance(a.at, b.at)));
}

/// Without the lines between, which are slow to find.
Candidate judge(const TreeMap& map, const std::vector<Node>& nodes, const Scatter& scatter, int first, int second) {
  const Node &a = nodes[first], &b = nodes[second];
  const PlanPoint along = unit(b.at - a.at);
  const double blur_m = a.error_m + b.error_m, apart_m = std::hypot(distance(a.at, b.at), blur_m);
  // A turn of one radian sweeps distance / sine metres of the other line. A very short link has no direction.
  const auto sine = [&](const Node& node) { return std::max(std::abs(cross(along, node.heading)), blur_m / apart_m); };
  const double direction = direction_density(map.tree, a, b);
  // An object that a line only grazes is seldom found.
  const double found = std::min(1.0, std::min(sine(a), sine(b)) / grazing_sine);
  const double place_density = direction * found * std::sqrt(sine(a) * sine(b)) / apart_m * depth_density(a, b);
  const double odds = place_density / (scatter.per_m / scatter.depth_range_m) *
                      size_odds(map.targets[first].target, map.targets[second].target);
  return {{first, second}, odds, direction};
}

void count_gaps(Candidate& candidate, const std::vector<Node>& nodes, const LineIndex& index) {
  constexpr double own_line_m = 0.015;
  const PlanPoint start = nodes[candidate.ends[0]].at, end = nodes[candidate.ends[1]].at;
  for (const LineIndex::Crossing& crossing : index.crossings(start, end)) {
    if (crossing.away_m < own_line_m || crossing.away_m > distance(start, end) - own_line_m) continue;
    ++candidate.gaps;
    candidate.odds *= std::lerp(1.0, square_miss, crossing.sine * crossing.sine);
  }
}

/// Two targets of one pass are two objects, unless the line has doubled back in between.
bool on_one_pass(const TreeMap& map, const MapTarget& a, const MapTarget& b) {
  constexpr double doubled_back = 2;
  return a.map_line == b.map_line && (map.lines[a.map_line].ring_radius_m ||
                                      std::abs(a.along_m - b.along_m) <= doubled_back * distance(a.at, b.at));
}

/// Roots on opposite sides of a trunk line up, but nothing runs through it.
bool through_trunk(const Tree& tree, PlanPoint start, PlanPoint end) {
  constexpr double root_plate_m = 0.3;
  return std::ranges::any_of(tree.trunks, [&](const Trunk& trunk) {
    const double share = nearest_share(start, end, trunk.at);
    return share > 0 && share < 1 &&
           distance(trunk.at, between(start, end, share)) < trunk.stem_diameter_m.value_or(0) / 2 + root_plate_m;
  });
}

void keep_likeliest(std::vector<Candidate>& candidates, std::size_t count) {
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::odds);
  while (!candidates.empty() && (candidates.size() > count || candidates.back().odds < least_odds)) {
    candidates.pop_back();
  }
}

}  // namespace

double bell(double value, double scale) {
  const double base = 1 + value * value / (4 * scale * scale);
  return 3 / (8 * scale * base * base * std::sqrt(base));
}

void LinkGraph::add(const Candidate& candidate) {
  for (const int end : candidate.ends) at_node[end].push_back(static_cast<int>(candidates.size()));
  candidates.push_back(candidate);
}

LinkGraph find_candidates(const TreeMap& map, const LineIndex& index) {
  LinkGraph graph{.nodes = nodes_of(map, index), .at_node = std::vector<std::vector<int>>(map.targets.size())};
  const std::vector<Node>& nodes = graph.nodes;
  if (nodes.empty()) return graph;
  const Scatter scatter = scatter_of(map, nodes);
  PlanGrid<int> grid(std::ranges::max(nodes, {}, &Node::spacing_m).spacing_m);
  for (int node = 0; node < std::ssize(nodes); ++node) grid.add(nodes[node].at, node);

  std::set<std::array<int, 2>> known;
  for (int node = 0; node < std::ssize(nodes); ++node) {
    const double reach_m = reach_in_spacings * nodes[node].spacing_m;
    std::vector<Candidate> partners;
    grid.for_each_near(nodes[node].at, reach_m, [&](int other) {
      if (distance(nodes[node].at, nodes[other].at) > reach_m) return;
      if (on_one_pass(map, map.targets[node], map.targets[other])) return;
      if (through_trunk(map.tree, nodes[node].at, nodes[other].at)) return;
      partners.push_back(judge(map, nodes, scatter, std::min(node, other), std::max(node, other)));
    });
    keep_likeliest(partners, 3 * most_partners);
    for (Candidate& partner : partners) count_gaps(partner, nodes, index);
    keep_likeliest(partners, most_partners);
    for (const Candidate& partner : partners) {
      if (known.insert(partner.ends).second) graph.add(partner);
    }
  }
  return graph;
}

}  // namespace rootecho::survey
