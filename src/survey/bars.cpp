#include "survey/bars.hpp"

#include <algorithm>

#include "project/plan.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

/// Codes keep layers at least 25 mm clear of each other, while neighbours in one layer differ by far less.
constexpr double between_layers_m = 0.025;
/// Pieces that lie closer abreast than this are one bar.
constexpr double same_bar_m = 0.03;
constexpr double parallel_within_deg = 15;
constexpr std::size_t fewest_in_layer = 3;

/// A bar, or a piece of one. Seen from one line it has no length.
struct Bar {
  PlanPoint start;
  PlanPoint end;
  std::vector<double> covers_m;
  double cover_m = 0;

  [[nodiscard]] PlanPoint middle() const { return between(start, end, 0.5); }
};
using Bars = std::vector<Bar>;

Spread spread_of(const std::vector<double>& lengths_m) {
  return {median(lengths_m), std::ranges::min(lengths_m), std::ranges::max(lengths_m)};
}

Spread cover_of(const Bars& bars) {
  std::vector<double> covers_m;
  for (const Bar& bar : bars) covers_m.insert(covers_m.end(), bar.covers_m.begin(), bar.covers_m.end());
  return spread_of(covers_m);
}

/// Longer bars count for more, and either end may come first.
PlanPoint mean_heading(const Bars& bars) {
  PlanPoint sum;
  for (const Bar& bar : bars) sum = sum + (bar.end - bar.start) * (dot(sum, bar.end - bar.start) < 0 ? -1 : 1);
  return unit(sum);
}

/// The longest bar that is left gives each next direction.
std::vector<Bars> by_direction(Bars bars) {
  std::ranges::stable_sort(bars, std::greater(), [](const Bar& bar) { return distance(bar.start, bar.end); });
  std::vector<Bars> groups;
  for (Bar& bar : bars) {
    const auto parallel = std::ranges::find_if(groups, [&](const Bars& group) {
      const double sine = cross(unit(group.front().end - group.front().start), unit(bar.end - bar.start));
      return std::abs(sine) < std::sin(parallel_within_deg * radians_per_degree);
    });
    (parallel == groups.end() ? groups.emplace_back() : *parallel).push_back(std::move(bar));
  }
  return groups;
}

/// Parted only at gaps, so that a mat which sags stays one layer.
std::vector<Bars> by_cover(Bars bars) {
  std::ranges::stable_sort(bars, {}, &Bar::cover_m);
  std::vector<Bars> groups;
  for (Bar& bar : bars) {
    if (groups.empty() || bar.cover_m - groups.back().back().cover_m > between_layers_m) groups.emplace_back();
    groups.back().push_back(std::move(bar));
  }
  return groups;
}

/// Each bar's spacing is that to the next one abreast of it, so that two patches of one mat do not interleave.
BarLayer measured(Bars bars) {
  const PlanPoint heading = mean_heading(bars);
  const auto across_m = [&](const Bar& bar) { return cross(heading, bar.middle()); };
  std::ranges::stable_sort(bars, {}, across_m);
  BarLayer layer{.cover = cover_of(bars)};
  std::vector<double> spacings_m;
  for (auto bar = bars.begin(); bar != bars.end(); ++bar) {
    if (bar == bars.begin() || across_m(*bar) - across_m(*std::prev(bar)) > same_bar_m) ++layer.bars;
    const auto next = std::find_if(bar, bars.end(), [&](const Bar& other) {
      const double reach_m = (distance(bar->start, bar->end) + distance(other.start, other.end)) / 2;
      return across_m(other) - across_m(*bar) > same_bar_m &&
             std::abs(dot(heading, other.middle() - bar->middle())) <= reach_m;
    });
    if (next != bars.end()) spacings_m.push_back(across_m(*next) - across_m(*bar));
  }
  if (!spacings_m.empty()) layer.spacing = spread_of(spacings_m);
  if (distance(bars.front().start, bars.front().end) > 0) {
    layer.bearing_deg = std::fmod(bearing_deg(heading), full_turn_deg / 2);
  }
  return layer;
}

std::vector<BarLayer> layers_of(Bars bars) {
  std::vector<BarLayer> layers;
  Bars strays;
  for (Bars& parallel : by_direction(std::move(bars))) {
    for (Bars& level : by_cover(std::move(parallel))) {
      if (level.size() >= fewest_in_layer) {
        layers.push_back(measured(std::move(level)));
      } else {
        strays.insert(strays.end(), level.begin(), level.end());
      }
    }
  }
  std::ranges::stable_sort(layers, {}, [](const BarLayer& layer) { return layer.cover.median_m; });
  for (int index = 0; index < std::ssize(layers); ++index) layers[index].number = index + 1;
  if (!strays.empty()) layers.push_back({.bars = static_cast<int>(strays.size()), .cover = cover_of(strays)});
  return layers;
}

/// A least-squares line through the path's targets, so that one stray end does not turn it.
std::optional<Bar> bar_along(const TreeMap& map, const MapPath& path) {
  Bar bar;
  const std::size_t count = path.targets.size();
  PlanPoint middle, heading;
  for (std::size_t place = 0; place < count; ++place) {
    const MapTarget& placed = map.targets[path.targets[place]];
    if (placed.target.depth_m.value) bar.covers_m.push_back(*placed.target.depth_m.value);
    middle = middle + placed.at * (1.0 / count);
    heading = heading + placed.at * (place - (count - 1) / 2.0);
  }
  if (bar.covers_m.empty()) return std::nullopt;
  const double length_m = distance(map.targets[path.targets.front()].at, map.targets[path.targets.back()].at);
  bar.start = middle - unit(heading) * (length_m / 2);
  bar.end = middle + unit(heading) * (length_m / 2);
  bar.cover_m = median(bar.covers_m);
  return bar;
}

}  // namespace

std::vector<BarLayer> layers_under_line(std::span<const BarCrossing> crossings) {
  Bars bars;
  bars.reserve(crossings.size());
  // A step of no length heads east, so the line runs north.
  for (const auto [along_m, cover_m] : crossings) bars.push_back({{0, along_m}, {0, along_m}, {cover_m}, cover_m});
  return layers_of(std::move(bars));
}

void measure_bars(TreeMap& map) {
  Bars bars;
  for (const MapPath& path : map.paths) {
    if (path.kind != PathClass::reinforcement) continue;
    if (std::optional<Bar> bar = bar_along(map, path)) bars.push_back(std::move(*bar));
  }
  map.bar_layers = layers_of(std::move(bars));

  std::vector<std::vector<BarCrossing>> crossings(map.lines.size());
  for (const MapTarget& placed : map.targets) {
    if (class_of(map, placed.path) != PathClass::reinforcement || !placed.target.depth_m.value) continue;
    crossings[placed.map_line].push_back({placed.along_m, *placed.target.depth_m.value});
  }
  for (std::size_t line = 0; line < map.lines.size(); ++line) {
    map.lines[line].bar_layers = layers_under_line(crossings[line]);
  }
}

}  // namespace rootecho::survey
