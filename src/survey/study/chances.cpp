#include "survey/study/chances.hpp"

#include <algorithm>
#include <array>
#include <functional>
#include <numeric>
#include <span>

#include "radargram/statistics.hpp"
#include "survey/candidates.hpp"
#include "survey/nodes.hpp"

namespace rootecho::survey {
namespace {

using Targets = std::vector<const MapTarget*>;

/// Clutter is this much weaker than roots, as logarithms: about 3 and 7 times.
constexpr std::array clutter_weaknesses{1.2, 2.0};
constexpr double clutter_spread = 0.5;
/// Clutter is given a radius this much less often than roots are.
constexpr double clutter_sized_share = 0.2;
/// Clutter that is linked, for each piece that is not.
constexpr double clutter_linked = 0.1;

/// How far the echoes of the two kinds overlap.
struct Overlap {
  double clutter_like_roots;
  double roots_like_clutter;
  double prior;
};
constexpr std::array<Overlap, 6> overlaps{
    {{0.02, 0.01, 0.45}, {0.1, 0.01, 0.3}, {0.3, 0.01, 0.1}, {1, 0.01, 0.03}, {0.1, 0.1, 0.08}, {0.1, 0.4, 0.04}}};

/// What this tree's surest roots look like.
struct Yardstick {
  double strength = 0;
  double spread = 1;
  double sized_share = 0;
  double confidence = 1;
};

/// The density of a target's echo among clear roots, and among clutter of each weakness.
struct Evidence {
  std::size_t target = 0;
  bool linked = false;
  double as_root = 1;
  std::array<double, clutter_weaknesses.size()> as_clutter{1, 1};
};

struct Explanation {
  double linked_roots = 0;
  double lone_roots = 0;
  double lone_clutter = 0;
  Overlap overlap{};
  std::size_t weakness = 0;
  double log_weight = 0;
  double count = 0;

  /// The intensity of roots, and of both kinds, that look like this target.
  [[nodiscard]] std::pair<double, double> intensities(const Evidence& echo) const {
    const double weak = echo.as_clutter[weakness];
    const double roots =
        (echo.linked ? linked_roots : lone_roots) * (echo.as_root + overlap.roots_like_clutter * (weak - echo.as_root));
    const double clutter =
        (echo.linked ? clutter_linked : 1) * lone_clutter * (weak + overlap.clutter_like_roots * (echo.as_root - weak));
    return {roots, roots + clutter};
  }
  [[nodiscard]] double chance(const Evidence& echo) const {
    const auto [roots, all] = intensities(echo);
    return roots / all;
  }
};

bool is_sized(const MapTarget* placed) { return placed->target.radius_m.value.has_value(); }
bool is_linked(const MapTarget* placed) { return placed->path.has_value(); }
double strength_of(const MapTarget* placed) { return echo_strength(placed->target).value_or(0); }

/// Says whether enough pass the test; if not, all stay.
bool keep_if_enough(Targets& targets, bool (*test)(const MapTarget*)) {
  constexpr int fewest = 3;
  if (std::ranges::count_if(targets, test) < fewest) return false;
  std::erase_if(targets, std::not_fn(test));
  return true;
}

std::vector<double> values_of(const Targets& targets, double (*measure)(const MapTarget*)) {
  std::vector<double> values(targets.size());
  std::ranges::transform(targets, values.begin(), measure);
  return values;
}

/// The surest roots are linked, have a radius and are among the strongest, as far as there are any such.
Yardstick yardstick_of(const Targets& all) {
  constexpr double strongest_quantile = 0.95, reach_if_linked = 1.5, reach_if_lone = 1;
  constexpr double deviations_per_median_deviation = 1.48, least_spread = 0.25, most_sized = 0.9;
  if (all.empty()) return {};
  Targets surest = all;
  const double reach = keep_if_enough(surest, is_linked) ? reach_if_linked : reach_if_lone;
  keep_if_enough(surest, is_sized);
  const double weakest = quantile(values_of(surest, strength_of), strongest_quantile) - reach;
  std::erase_if(surest, [&](const MapTarget* placed) { return strength_of(placed) < weakest; });

  std::vector<double> deviations = values_of(surest, strength_of);
  const double strength = median(deviations);
  for (double& each : deviations) each = std::abs(each - strength);
  const double spread = std::max(least_spread, deviations_per_median_deviation * median(deviations));
  Targets alike = all;
  std::erase_if(alike, [&](const MapTarget* placed) { return strength_of(placed) < strength - spread; });
  return {strength, spread, std::min(most_sized, 1.0 * std::ranges::count_if(alike, is_sized) / alike.size()),
          median(values_of(surest, [](const MapTarget* placed) { return placed->target.confidence; }))};
}

Evidence evidence_of(const MapTarget& placed, std::size_t index, const Yardstick& usual) {
  Evidence evidence{index, is_linked(&placed)};
  if (const std::optional<double> strength = echo_strength(placed.target)) {
    const double weakness = std::max(0.0, usual.strength - *strength);
    evidence.as_root = bell(weakness, usual.spread);
    std::ranges::transform(clutter_weaknesses, evidence.as_clutter.begin(),
                           [&](double typical) { return bell(weakness - typical, clutter_spread); });
  }
  evidence.as_root *= is_sized(&placed) ? 1 / clutter_sized_share
                                        : (1 - usual.sized_share) / (1 - clutter_sized_share * usual.sized_share);
  // Confidence partly repeats the rest, so it has half a say.
  evidence.as_root *=
      std::sqrt(std::min(1.0, tempered_odds(placed.target.confidence) / tempered_odds(usual.confidence)));
  return evidence;
}

/// How many roots linking usually leaves lone. With no other line in reach, nothing can be said.
std::optional<double> expected_lone_roots(const TreeMap& map, double linked) {
  constexpr double with_many_lines = 0.04, more_with_two = 0.6, fall_with_lines = 1.5;
  const auto others = std::ranges::count(map.lines, false, &MapLine::left_out) - 1;
  if (others < 1 || linked == 0) return std::nullopt;
  return (linked + 1) * (with_many_lines + more_with_two / std::pow(others, fall_with_lines));
}

/// In even steps of the logarithm, which is their prior.
std::vector<double> rates_up_to(double most) {
  constexpr int steps = 16;
  constexpr double least = 0.3;
  std::vector<double> rates(steps);
  for (int step = 0; step < steps; ++step) rates[step] = least * std::pow(most / least, step / (steps - 1.0));
  return rates;
}

void weigh(Explanation& explanation, std::span<const Evidence> echoes, std::optional<double> expected_lone) {
  constexpr double expectation_spread = 0.8;
  explanation.log_weight = std::log(explanation.overlap.prior) - explanation.lone_roots - explanation.lone_clutter;
  if (expected_lone) {
    explanation.log_weight += std::log(bell(std::log(explanation.lone_roots / *expected_lone), expectation_spread)) -
                              clutter_linked * explanation.lone_clutter;
  }
  for (const Evidence& echo : echoes) {
    const auto [roots, all] = explanation.intensities(echo);
    explanation.log_weight += std::log(all);
    explanation.count += roots / all;
  }
}

/// In the order of the count that they give.
std::vector<Explanation> explanations_of(const TreeMap& map, std::span<const Evidence> echoes) {
  const auto linked = static_cast<double>(std::ranges::count(echoes, true, &Evidence::linked));
  const std::optional<double> expected_lone = expected_lone_roots(map, linked);
  const std::vector<double> rates = rates_up_to(1.5 * (echoes.size() - linked + 2));
  std::vector<Explanation> all;
  for (const double lone_roots : rates) {
    for (const double lone_clutter : rates) {
      for (const Overlap& overlap : overlaps) {
        // Only linking could tell such clutter from roots, so without it every range would start at none.
        if (!expected_lone && overlap.clutter_like_roots == 1) continue;
        for (std::size_t weakness = 0; weakness < clutter_weaknesses.size(); ++weakness) {
          weigh(all.emplace_back(linked, lone_roots, lone_clutter, overlap, weakness), echoes, expected_lone);
        }
      }
    }
  }
  std::ranges::stable_sort(all, {}, &Explanation::count);
  return all;
}

const Explanation& at_quantile(const std::vector<Explanation>& sorted, double fraction) {
  const double greatest = std::ranges::max(sorted, {}, &Explanation::log_weight).log_weight;
  std::vector<double> sums(sorted.size());
  std::transform_inclusive_scan(
      sorted.begin(), sorted.end(), sums.begin(), std::plus(),
      [&](const Explanation& each) { return std::exp(each.log_weight - greatest); }, 0.0);
  return sorted[std::ranges::lower_bound(sums, fraction * sums.back()) - sums.begin()];
}

std::vector<bool> vouched_for(const TreeMap& map) {
  std::vector<bool> vouched;
  vouched.reserve(map.targets.size());
  for (const MapTarget& placed : map.targets) vouched.push_back(placed.target.review != Review::none);
  for (const MapPath& path : map.paths) {
    for (std::size_t link = 0; link < path.link_chances.size(); ++link) {
      if (path.link_chances[link] == 1) vouched[path.targets[link]] = vouched[path.targets[link + 1]] = true;
    }
  }
  return vouched;
}

}  // namespace

std::optional<double> echo_strength(const Target& target) {
  // It stands for the way from one antenna to the other, so that the shallowest echoes do not vanish.
  constexpr double least_time_ns = 2;
  if (target.amplitude <= 0 || !target.apex_time_ns) return std::nullopt;
  return std::log(target.amplitude * (std::max(0.0, *target.apex_time_ns) + least_time_ns));
}

std::vector<Estimate> root_chances(const TreeMap& map) {
  Targets measured;
  for (const MapTarget& placed : map.targets) {
    if (is_root(map, placed) && echo_strength(placed.target)) measured.push_back(&placed);
  }
  const Yardstick usual = yardstick_of(measured);
  const std::vector<bool> vouched = vouched_for(map);
  std::vector<Estimate> chances(map.targets.size(), {0, 0, 0});
  std::vector<Evidence> echoes;
  for (std::size_t target = 0; target < map.targets.size(); ++target) {
    if (!is_root(map, map.targets[target])) continue;
    chances[target] = {1, 1, 1};
    if (!vouched[target]) echoes.push_back(evidence_of(map.targets[target], target, usual));
  }
  const std::vector<Explanation> all = explanations_of(map, echoes);
  const Explanation &middle = at_quantile(all, 0.5), &low = at_quantile(all, 0.05), &high = at_quantile(all, 0.95);
  for (const Evidence& echo : echoes) chances[echo.target] = {middle.chance(echo), low.chance(echo), high.chance(echo)};
  return chances;
}

}  // namespace rootecho::survey
