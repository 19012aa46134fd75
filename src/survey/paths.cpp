#include "survey/paths.hpp"

#include <algorithm>
#include <ranges>

#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

struct Step {
  int target;
  double chance;
};

/// The links that no path has taken yet, from each target.
class LooseLinks {
 public:
  LooseLinks(std::size_t targets, std::span<const Link> links) : steps_(targets) {
    for (const auto& [ends, chance] : links) {
      steps_[ends[0]].push_back({ends[1], chance});
      steps_[ends[1]].push_back({ends[0], chance});
    }
  }
  [[nodiscard]] const std::vector<Step>& from(int target) const { return steps_[target]; }
  void take(int first, int second) {
    std::erase_if(steps_[first], [&](const Step& step) { return step.target == second; });
    std::erase_if(steps_[second], [&](const Step& step) { return step.target == first; });
  }

 private:
  std::vector<std::vector<Step>> steps_;
};

double length_m(const MapTarget& first, const MapTarget& second) {
  const std::optional<double>&upper = first.target.depth_m.value, &lower = second.target.depth_m.value;
  return std::hypot(distance(first.at, second.at), upper && lower ? *upper - *lower : 0);
}

void follow(TreeMap& map, LooseLinks& loose, int start) {
  const int index = static_cast<int>(map.paths.size());
  MapPath path{.targets = {start}, .parent = map.targets[start].path};
  if (!path.parent) map.targets[start].path = index;
  for (int here = start; !loose.from(here).empty(); here = path.targets.back()) {
    const PlanPoint at = map.targets[here].at;
    const PlanPoint came = at - map.targets[path.targets[std::max(0, static_cast<int>(path.targets.size()) - 3)]].at;
    const Step next = std::ranges::min(
        loose.from(here), {}, [&](const Step& step) { return angle_between(came, map.targets[step.target].at - at); });
    loose.take(here, next.target);
    path.targets.push_back(next.target);
    path.link_chances.push_back(next.chance);
    map.targets[next.target].path = index;
  }
  map.paths.push_back(std::move(path));
}

double distance_from_stem_m(const TreeMap& map, PlanPoint point) {
  if (map.tree.trunks.empty()) return 0;
  return std::ranges::min(map.tree.trunks |
                          std::views::transform([&](const Trunk& trunk) { return distance(trunk.at, point); }));
}

void note_crossing_angles(TreeMap& map, const LineIndex& index) {
  for (int number = 0; number < std::ssize(map.paths); ++number) {
    const std::vector<int>& targets = map.paths[number].targets;
    for (int place = 0; place < std::ssize(targets); ++place) {
      MapTarget& target = map.targets[targets[place]];
      if (target.path != number) continue;
      const PlanPoint along = map.targets[targets[std::min<int>(place + 1, std::ssize(targets) - 1)]].at -
                              map.targets[targets[std::max(place - 1, 0)]].at;
      const double angle_deg =
          angle_between(along, index.way(target.map_line).heading_at(target.along_m)) / radians_per_degree;
      target.crossing_deg = std::min(angle_deg, 180 - angle_deg);
    }
  }
}

void scale(std::optional<double>& value, double factor) {
  if (value) *value *= factor;
}

void scale(Estimate& estimate, double factor) {
  for (std::optional<double>* part : {&estimate.value, &estimate.low, &estimate.high}) scale(*part, factor);
}

/// The soil's velocity according to every linked target, each corrected for its angle.
std::optional<double> squared_up_velocity(const TreeMap& map) {
  constexpr std::size_t fewest_targets = 5;
  constexpr double least_angle_deg = 40;
  std::vector<double> velocities;
  for (const MapTarget& placed : map.targets) {
    if (!placed.target.apparent_velocity_m_per_ns || placed.crossing_deg < least_angle_deg) continue;
    velocities.push_back(*placed.target.apparent_velocity_m_per_ns *
                         std::sin(*placed.crossing_deg * radians_per_degree));
  }
  return velocities.size() < fewest_targets ? std::nullopt : std::optional(median(velocities));
}

}  // namespace

void trace_paths(TreeMap& map, std::span<const Link> links) {
  LooseLinks loose(map.targets.size(), links);
  std::vector<int> tips;
  for (int target = 0; target < std::ssize(map.targets); ++target) {
    if (loose.from(target).size() == 1) tips.push_back(target);
  }
  std::ranges::stable_sort(tips, {}, [&](int tip) { return distance_from_stem_m(map, map.targets[tip].at); });
  for (const int tip : tips) {
    if (loose.from(tip).empty()) continue;
    std::size_t unforked = map.paths.size();
    follow(map, loose, tip);
    for (; unforked < map.paths.size(); ++unforked) {
      for (const int target : std::vector(map.paths[unforked].targets)) {
        while (!loose.from(target).empty()) follow(map, loose, target);
      }
    }
  }
}

void correct_oblique_crossings(TreeMap& map, const LineIndex& index) {
  note_crossing_angles(map, index);
  const std::optional<double> soil_m_per_ns = squared_up_velocity(map);

  std::vector<double> factors;
  for (MapLine& line : map.lines) {
    const VelocitySource source = line.velocity_source;
    const bool measured = source == VelocitySource::user || source == VelocitySource::digs;
    // Obliquity only ever raises a velocity: a lower one is this line's own soil.
    // Whole waveforms tell more than shapes do, so they give way only to a clear difference.
    const double margin = source == VelocitySource::waveforms ? 1.1 : 1;
    const bool raised = !measured && soil_m_per_ns && line.velocity_m_per_ns > margin * *soil_m_per_ns;
    factors.push_back(raised ? *soil_m_per_ns / *line.velocity_m_per_ns : 1);
    for (auto* value : {&line.velocity_m_per_ns, &line.depth_reached_m, &line.thinnest_root_m}) {
      scale(*value, factors.back());
    }
  }
  for (MapTarget& placed : map.targets) {
    scale(placed.target.velocity_m_per_ns, factors[placed.map_line]);
    scale(placed.target.depth_m, factors[placed.map_line]);
    scale(placed.target.radius_m, factors[placed.map_line]);
  }
  for (MapPath& path : map.paths) {
    for (std::size_t place = 1; place < path.targets.size(); ++place) {
      path.length_m += length_m(map.targets[path.targets[place - 1]], map.targets[path.targets[place]]);
    }
  }
}

}  // namespace rootecho::survey
