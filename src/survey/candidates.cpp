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
/// Roots run outwards from the trunk, give or take this angle; a share of objects pays the trunk no heed.
constexpr double radial_spread_rad = 0.5;
constexpr double heedless_share = 0.12;

double scatter_per_m2(const TreeMap& map, const std::vector<Node>& nodes) {
  constexpr double least_per_m = 0.3, least_range_m = 0.1;
  if (nodes.empty()) return 0;
  double line_m = 0;
  for (const MapLine& line : map.lines) line_m += line.left_out ? 0 : line.length_m;
  std::vector<double> depths_m(nodes.size());
  std::ranges::transform(nodes, depths_m.begin(), &Node::depth_m);
  return std::max(least_per_m, std::ranges::count(map.targets, false, &MapTarget::faint) / line_m) /
         std::max(least_range_m, 1.25 * quantile(depths_m, 0.9));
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

/// For a measure that changes less along one object than between two.
double likeness_odds(double change, double spread_on_one, double spread_of_objects) {
  return bell(change, spread_on_one) / bell(change, std::hypot(spread_on_one, spread_of_objects));
}

/// Sizes are rough, so they have half a say.
double size_odds(const Target& a, const Target& b) {
  // The delay of the far side's echo tells a size whatever the angle and the line's velocity.
  if (a.echo_interval_ns > 0.0 && b.echo_interval_ns > 0.0) {
    constexpr double on_one = 0.15, of_objects = 0.35;
    return std::sqrt(likeness_odds(std::log(*a.echo_interval_ns / *b.echo_interval_ns), on_one, of_objects));
  }
  if (a.radius_m.value > 0.0 && b.radius_m.value > 0.0) {
    constexpr double on_one = 0.35, of_objects = 0.6;
    return std::sqrt(likeness_odds(std::log(*a.radius_m.value / *b.radius_m.value), on_one, of_objects));
  }
  return 1;
}

double material_odds(const Target& a, const Target& b) {
  constexpr double unlike_materials = 0.4;
  return a.kind != b.kind && a.kind != Material::unknown && b.kind != Material::unknown ? unlike_materials : 1;
}

double depth_density(const Node& a, const Node& b) {
  constexpr double least_error_m = 0.004;
  constexpr double error_share = 0.035;
  constexpr double usual_slope = 0.06;
  const double error_m = least_error_m + error_share * std::abs(a.depth_m + b.depth_m) / 2;
  const double spread_m = std::hypot(error_m, usual_slope * distance(a.at, b.at)), change_m = a.depth_m - b.depth_m;
  // Where echoes tangle, an object's far side may be taken for its top.
  constexpr double tangled_share = 0.15, tangled_spreads = 3;
  return std::lerp(bell(change_m, spread_m), bell(change_m, tangled_spreads * spread_m), tangled_share);
}

void count_gaps(Candidate& candidate, PlanPoint start, PlanPoint end, const LineIndex& index) {
  constexpr double own_line_m = 0.015;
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

PairJudge::PairJudge(const TreeMap& map, const LineIndex& index, const Nodes& nodes)
    : map_(map),
      index_(index),
      nodes_(nodes),
      scatter_per_m2_(scatter_per_m2(map, nodes.all)),
      grid_(nodes.all.empty() ? 1 : std::ranges::max(nodes.all, {}, &Node::spacing_m).spacing_m) {
  for (int node = 0; node < std::ssize(nodes.all); ++node) grid_.add(nodes.all[node].at, node);
}

/// Without the lines between, which are slow to find.
Candidate PairJudge::judge(const Target& target, const Node& node, int partner) const {
  const Node &a = node, &b = nodes_.all[partner];
  const PlanPoint along = unit(b.at - a.at);
  const double blur_m = a.error_m + b.error_m, apart_m = std::hypot(distance(a.at, b.at), blur_m);
  // A turn of one radian sweeps distance / sine metres of the other line. A very short link has no direction.
  const auto sine = [&](const Node& end) { return std::max(std::abs(cross(along, end.heading)), blur_m / apart_m); };
  const double direction = direction_density(map_.tree, a, b);
  // An object that a line only grazes is seldom found.
  const double found = std::min(1.0, std::min(sine(a), sine(b)) / grazing_sine);
  const double place_density = direction * found * std::sqrt(sine(a) * sine(b)) / apart_m * depth_density(a, b);
  const Target& other = map_.targets[partner].target;
  double odds = place_density / scatter_per_m2_ * size_odds(target, other) * material_odds(target, other);
  if (a.strength && b.strength) {
    constexpr double of_objects = 0.8;
    odds *= likeness_odds(*a.strength - *b.strength, nodes_.strength_spread, of_objects);
  }
  return {{partner, -1}, odds, direction};
}

std::vector<Candidate> PairJudge::partners_of(const MapTarget& placed, const Node& node) const {
  const double reach_m = reach_in_spacings * node.spacing_m;
  std::vector<Candidate> partners;
  grid_.for_each_near(node.at, reach_m, [&](int other) {
    const PlanPoint there = nodes_.all[other].at;
    if (distance(node.at, there) > reach_m || on_one_pass(map_, placed, map_.targets[other])) return;
    if (!through_trunk(map_.tree, node.at, there)) partners.push_back(judge(placed.target, node, other));
  });
  keep_likeliest(partners, 3 * most_partners);
  for (Candidate& partner : partners) count_gaps(partner, node.at, nodes_.all[partner.ends[0]].at, index_);
  keep_likeliest(partners, most_partners);
  return partners;
}

LinkGraph find_candidates(const TreeMap& map, const LineIndex& index, const Nodes& nodes) {
  LinkGraph graph{
      .nodes = nodes.all, .sine_error = nodes.sine_error, .at_node = std::vector<std::vector<int>>(nodes.all.size())};
  const PairJudge judge(map, index, nodes);
  std::set<std::array<int, 2>> known;
  for (int node = 0; node < std::ssize(nodes.all); ++node) {
    for (Candidate partner : judge.partners_of(map.targets[node], nodes.all[node])) {
      partner.ends = {std::min(node, partner.ends[0]), std::max(node, partner.ends[0])};
      if (known.insert(partner.ends).second) graph.add(partner);
    }
  }
  return graph;
}

}  // namespace rootecho::survey
