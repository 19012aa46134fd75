#include "survey/mapping.hpp"

#include <algorithm>

#include "project/layout.hpp"
#include "survey/bars.hpp"
#include "survey/classes.hpp"
#include "survey/density.hpp"
#include "survey/misfits.hpp"
#include "survey/paths.hpp"
#include "survey/placing.hpp"
#include "survey/registration.hpp"
#include "survey/trench.hpp"

namespace rootecho::survey {
namespace {

void register_lines(TreeMap& map) {
  // The second pass sees the chains that a large shift hid from the first.
  constexpr int passes = 2;
  for (int pass = 0; pass < passes; ++pass) {
    const LineIndex index(map.lines);
    const std::vector<double> offsets_m =
        registration_offsets_m(map, find_candidates(map, index, nodes_of(map, index)));
    if (std::ranges::all_of(offsets_m, [](double offset_m) { return offset_m == 0; })) return;
    shift_lines(map, offsets_m);
  }
}

/// The first links teach the second what this site's objects are like.
std::vector<Link> link_twice(const TreeMap& map, const LineIndex& index) {
  Nodes nodes = nodes_of(map, index);
  learn_from(link_targets(map, index, find_candidates(map, index, nodes)), map, nodes);
  return link_targets(map, index, find_candidates(map, index, nodes));
}

/// Drops the faint targets that are not linked to a firm one, and gives the links of those that stay.
std::vector<Link> link_and_weed(TreeMap& map, const LineIndex& index) {
  std::vector<Link> links = link_twice(map, index);
  std::vector<int> firm_links(map.targets.size());
  for (const auto& [ends, chance] : links) {
    for (const int side : {0, 1}) firm_links[ends[side]] += map.targets[ends[1 - side]].faint ? 0 : 1;
  }
  // A faint target and a lone one do not make a path.
  std::vector<bool> vouched_for(map.targets.size());
  for (const auto& [ends, chance] : links) {
    for (const int side : {0, 1}) {
      const int own = ends[side], other = ends[1 - side];
      if (chance == 1 || firm_links[own] > 1 || (!map.targets[other].faint && firm_links[other] > 0))
        vouched_for[own] = true;
    }
  }
  std::vector<MapTarget> kept;
  std::vector<int> new_index(map.targets.size(), -1);
  for (std::size_t target = 0; target < map.targets.size(); ++target) {
    if (map.targets[target].faint && !vouched_for[target]) continue;
    new_index[target] = static_cast<int>(kept.size());
    kept.push_back(std::move(map.targets[target]));
  }
  map.targets = std::move(kept);
  for (Link& link : links) link.ends = {new_index[link.ends[0]], new_index[link.ends[1]]};
  std::erase_if(links, [](const Link& link) { return std::ranges::contains(link.ends, -1); });
  return links;
}

void note_coverage(TreeMap& map, const LineIndex& index) {
  for (int number = 0; number < std::ssize(map.lines); ++number) {
    MapLine& line = map.lines[number];
    if (line.left_out) continue;
    line.half_width_m = index.half_width_m(number);
    if (line.depth_reached_m) {
      map.depth_reached_m = std::min(*line.depth_reached_m, map.depth_reached_m.value_or(HUGE_VAL));
    }
    map.thinnest_root_m = std::max(map.thinnest_root_m, line.thinnest_root_m);
  }
}

}  // namespace

Result<TreeMap> map_tree(const Tree& tree, std::span<const SurveyedLine> lines, const MapOptions& options) {
  if (const auto possible = check(tree); !possible) return failure(possible, label_of(tree.name));
  TreeMap map = place_lines(tree, lines);
  note_misfits(map, lines);
  lend_velocity(map, lines);
  if (options.register_lines) register_lines(map);
  const LineIndex index(map.lines);
  trace_paths(map, link_and_weed(map, index));
  correct_oblique_crossings(map, index);
  classify_paths(map, options.sought);
  map.sought = options.sought;
  measure_bars(map);
  note_coverage(map, index);
  map.density = density_of(map);
  if (tree.trench) map.wall = wall_of(*tree.trench, map, index);
  return map;
}

}  // namespace rootecho::survey
