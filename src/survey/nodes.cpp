#include "survey/nodes.hpp"

#include <algorithm>

#include <Eigen/Cholesky>

#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

constexpr double position_error_m = 0.03;
constexpr double usual_strength_spread = 0.4;
/// Fewer links than this teach nothing.
constexpr std::size_t fewest_examples = 5;

/// The standard deviation of values about 0, whatever a few of them do.
double robust_spread(std::vector<double> values) {
  constexpr double deviations_per_median = 1.483;
  for (double& value : values) value = std::abs(value);
  return deviations_per_median * median(std::move(values));
}

/// A doubtful target is more often clutter.
double confidence_logit(const Target& target) { return std::log(tempered_odds(target.confidence)); }

void learn_angles(std::span<const Link> links, const TreeMap& map, Nodes& nodes) {
  constexpr double least_sine = 0.6, directionless_errors = 6, flattest_sine = 0.3;
  // Part of the scatter is in the links' directions, not in the shapes.
  constexpr double least_error = 0.04, share_of_scatter = 0.8;
  std::vector<double> velocities;
  for (const auto& [ends, chance] : links) {
    const PlanPoint step = nodes.all[ends[1]].at - nodes.all[ends[0]].at;
    for (const int end : ends) {
      const Node& node = nodes.all[end];
      const std::optional<double>& apparent = map.targets[end].target.apparent_velocity_m_per_ns;
      const double sine = std::abs(cross(unit(step), node.heading));
      if (!(apparent > 0.0) || sine < least_sine || length(step) < directionless_errors * node.error_m) continue;
      velocities.push_back(*apparent * sine);
    }
  }
  if (velocities.size() < 2 * fewest_examples) return;
  const double soil_m_per_ns = median(velocities);
  for (double& velocity : velocities) velocity = velocity / soil_m_per_ns - 1;
  nodes.sine_error = std::max(least_error, share_of_scatter * robust_spread(velocities));
  for (std::size_t index = 0; index < nodes.all.size(); ++index) {
    Node& node = nodes.all[index];
    const std::optional<double>& apparent = map.targets[index].target.apparent_velocity_m_per_ns;
    if (!(apparent > 0.0)) continue;
    node.sine = soil_m_per_ns / *apparent;
    // An antenna hears an object less well the more it lies along the line.
    if (node.strength) *node.strength -= std::log(std::clamp(*node.sine, flattest_sine, 1.0));
  }
}

void learn_strength_spread(std::span<const Link> links, Nodes& nodes) {
  // The first links were chosen for being alike, so they understate the spread.
  constexpr double least_spread = 0.3, allowance = 1.2;
  std::vector<double> changes;
  for (const auto& [ends, chance] : links) {
    const std::optional<double>&first = nodes.all[ends[0]].strength, &second = nodes.all[ends[1]].strength;
    if (first && second) changes.push_back(*first - *second);
  }
  if (changes.size() < fewest_examples) return;
  nodes.strength_spread = std::max(least_spread, allowance * robust_spread(changes));
}

/// A constant, the confidence, the strength and the logarithm of the depth.
using Clues = Eigen::Vector4d;

std::vector<Clues> clues_of(const TreeMap& map, const Nodes& nodes) {
  constexpr double least_depth_m = 0.03;
  std::vector<double> strengths, depths;
  for (const Node& node : nodes.all) {
    if (node.strength) strengths.push_back(*node.strength);
    depths.push_back(std::log(std::max(node.depth_m, 0.0) + least_depth_m));
  }
  const double usual_strength = strengths.empty() ? 0 : median(strengths), usual_depth = median(depths);
  std::vector<Clues> clues;
  clues.reserve(nodes.all.size());
  for (std::size_t index = 0; index < nodes.all.size(); ++index) {
    clues.emplace_back(1, confidence_logit(map.targets[index].target),
                       nodes.all[index].strength.value_or(usual_strength) - usual_strength,
                       depths[index] - usual_depth);
  }
  return clues;
}

/// Newton's method, with a normal prior that holds small surveys to the usual weights.
Clues logistic_weights(std::span<const Clues> clues, const std::vector<bool>& linked) {
  constexpr int steps = 8;
  const Clues usual(0, 0.5, 0.5, 0), firmness(1, 4, 0.5, 0.5);
  Clues weights = usual;
  for (int step = 0; step < steps; ++step) {
    Eigen::Matrix4d curvature = firmness.asDiagonal();
    Clues slope = firmness.cwiseProduct(usual - weights);
    for (std::size_t index = 0; index < clues.size(); ++index) {
      const double chance = 1 / (1 + std::exp(-weights.dot(clues[index])));
      slope += ((linked[index] ? 1 : 0) - chance) * clues[index];
      curvature += chance * (1 - chance) * clues[index] * clues[index].transpose();
    }
    const Clues change = curvature.llt().solve(slope);
    // Far from the answer, a whole step overshoots.
    weights += change / std::max(1.0, change.norm());
  }
  return weights;
}

void learn_lone_odds(std::span<const Link> links, const TreeMap& map, Nodes& nodes) {
  // Bounded, so that a long run of faint echoes still makes a path among strong ones.
  constexpr double least_log_odds = -2, most_log_odds = 3;
  std::vector<bool> linked(nodes.all.size());
  for (const Link& link : links) linked[link.ends[0]] = linked[link.ends[1]] = true;
  const std::vector<Clues> clues = clues_of(map, nodes);
  const Clues weights = logistic_weights(clues, linked);
  for (std::size_t index = 0; index < clues.size(); ++index) {
    nodes.all[index].lone_odds = std::exp(std::clamp(-weights.dot(clues[index]), least_log_odds, most_log_odds));
  }
}

}  // namespace

double tempered_odds(double confidence) {
  const double tempered = std::clamp(confidence, 0.1, 0.9);
  return tempered / (1 - tempered);
}

std::optional<double> usual_velocity_m_per_ns(const TreeMap& map) {
  std::vector<double> velocities;
  for (const MapLine& line : map.lines) {
    if (line.velocity_m_per_ns) velocities.push_back(*line.velocity_m_per_ns);
  }
  return velocities.empty() ? std::nullopt : std::optional(median(velocities));
}

Node node_of(const MapTarget& placed, PlanPoint heading, std::optional<double> spacing_m,
             std::optional<double> velocity_m_per_ns) {
  constexpr double common_soil_m_per_ns = 0.1;
  // Lines that only cross each other have no spacing; their targets may still meet.
  constexpr double lone_spacing_m = 0.25;
  // Lines are laid close together only where positions are that good.
  constexpr double errors_in_a_spacing = 7;
  const Target& target = placed.target;
  return {.at = placed.at,
          .heading = heading,
          .depth_m = target.apex_time_ns ? *target.apex_time_ns * velocity_m_per_ns.value_or(common_soil_m_per_ns) / 2
                                         : target.depth_m.value.value_or(0),
          .spacing_m = spacing_m.value_or(lone_spacing_m),
          .error_m = std::min(position_error_m, spacing_m.value_or(lone_spacing_m) / errors_in_a_spacing),
          .strength = target.amplitude > 0 ? std::optional(std::log(target.amplitude)) : std::nullopt,
          .lone_odds = std::exp(-confidence_logit(target) / 2)};
}

Nodes nodes_of(const TreeMap& map, const LineIndex& index) {
  const std::optional<double> velocity_m_per_ns = usual_velocity_m_per_ns(map);
  Nodes nodes{.strength_spread = usual_strength_spread};
  nodes.all.reserve(map.targets.size());
  for (const MapTarget& placed : map.targets) {
    nodes.all.push_back(node_of(placed, index.way(placed.map_line).heading_at(placed.along_m),
                                index.spacing_m(placed.map_line), velocity_m_per_ns));
  }
  return nodes;
}

void learn_from(std::span<const Link> links, const TreeMap& map, Nodes& nodes) {
  if (links.size() < fewest_examples) return;
  learn_angles(links, map, nodes);
  learn_strength_spread(links, nodes);
  learn_lone_odds(links, map, nodes);
}

}  // namespace rootecho::survey
