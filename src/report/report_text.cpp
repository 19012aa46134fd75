#include "report/report_text.hpp"

#include <algorithm>

#include "project/lengths.hpp"
#include "project/wording.hpp"
#include "radargram/text.hpp"
#include "report/survey_tables.hpp"

namespace rootecho::report {
namespace {

using Paragraphs = std::vector<std::string>;

/// BS 5837 asks for an arborist's advice before roots above this diameter are cut.
constexpr double large_root_m = 0.025;

std::string layer_text(const BarLayer& layer, const LengthUnit& unit) {
  const std::string apart = layer.spacing ? text(", {} apart", length_text(layer.spacing->median_m, unit)) : "";
  return text("{}: {}{}, under {} of cover ({} at the least).", name_of(layer), counted(layer.bars, "bar"), apart,
              length_text(layer.cover.median_m, unit), length_text(layer.cover.least_m, unit));
}

void add_bars(Paragraphs& paragraphs, const TreeMap& map, Units units) {
  const bool one_line = map.bar_layers.empty() && map.lines.size() == 1;
  for (const BarLayer& layer : one_line ? map.lines.front().bar_layers : map.bar_layers) {
    paragraphs.push_back(layer_text(layer, short_unit(units)));
  }
}

void add_other_paths(Paragraphs& paragraphs, const TreeMap& map) {
  std::string numbers;
  for (std::size_t path = 0; path < map.paths.size(); ++path) {
    if (map.paths[path].kind == PathClass::service) numbers += text("{}{}", numbers.empty() ? "" : ", ", path + 1);
  }
  if (!numbers.empty()) paragraphs.push_back(text("Paths that look like a pipe or cable: {}.", numbers));
}

std::string dig_text(const TreeMap& map, Units units) {
  const TrenchWall& wall = *map.wall;
  const Wording trade = wording_of(map.sought);
  const LengthUnit far = long_unit(units), near = short_unit(units);
  int cut = 0, large = 0, others = 0, lone = 0;
  for (const TrenchWall::Crossing& crossing : wall.crossings) {
    if (!crossing.cut) continue;
    const PathClass kind = class_of(map, crossing.path);
    if (!crossing.path && map.sought != Sought::rebar) {
      ++lone;
      continue;
    }
    ++(kind == class_of(map, std::nullopt) || map.sought == Sought::pipe ? cut : others);
    large += kind == PathClass::root && crossing.diameter_m > large_root_m ? 1 : 0;
  }
  std::string words =
      text("The planned {} from A to B, {} long and {} deep, would cut {} that the radar found", trade.dig,
           length_text(wall.length_m, far), length_text(wall.depth_m, near), counted(cut, trade.object));
  if (large > 0 && map.sought == Sought::root)
    words += text(", {} of them over {} across", large, length_text(large_root_m, near));
  words += others > 0 ? text(". It would also meet {} of another class.", counted(others, "path")) : ".";
  if (lone > 0)
    words += text(" In its way too: {} that may be stones or {}s.", counted(lone, "lone target"), trade.object);
  if (!wall.protected_ground.empty()) {
    words += text(" {} of it lies in the root protection area.", length_text(length_m(wall.protected_ground), far));
  }
  if (!wall.unsurveyed.empty()) {
    words += text(" {} of it was not surveyed, and may hide more.", length_text(length_m(wall.unsurveyed), far));
  }
  if (map.depth_reached_m < wall.depth_m) words += " It goes deeper than the radar could see.";
  return words;
}

}  // namespace

Paragraphs findings_text(const TreeMap& map, Units units) {
  const TreeTotals totals = totals_of(map);
  const auto lone = std::ranges::count_if(map.targets, [](const MapTarget& placed) { return !placed.path; });
  Paragraphs paragraphs{
      text("The radar found {} along {}.", counted(map.targets.size(), "target"), counted(totals.lines, "line"))};
  if (!map.paths.empty()) {
    paragraphs.back() += text(" {} of them link up into {}, numbered on the plan.", map.targets.size() - lone,
                              counted(map.paths.size(), "path"));
  }
  add_bars(paragraphs, map, units);
  add_other_paths(paragraphs, map);
  for (const Trunk& trunk : map.tree.trunks) {
    if (!trunk.stem_diameter_m) continue;
    paragraphs.push_back(text("A stem of {} gives a root protection area of radius {}.",
                              length_text(trunk.stem_diameter_m, short_unit(units)),
                              length_text(protection_radius_m(trunk), long_unit(units))));
  }
  if (map.wall) paragraphs.push_back(dig_text(map, units));
  return paragraphs;
}

Paragraphs limits_text(Sought sought) {
  if (sought == Sought::rebar) {
    return {
        "Not seen is not absent. Radar misses bars that run along a line, bars under or close beside others, anything "
        "below a dense mesh or a metal deck, and plastic conduit. In young, wet or salty concrete the signal fades "
        "early.",
        "An echo does not tell a bar from a tendon or a live conduit. Cover rests on the velocity in the concrete, "
        "which "
        "one drilled depth makes much surer, and diameters are less certain still. Confirm before coring or cutting."};
  }
  if (sought == Sought::pipe) {
    return {
        "Not seen is not absent. Radar misses thin cables, plastic pipes in dry soil, services that run along a line, "
        "and those under or close beside others. In clay and in wet or salty ground the signal fades early.",
        "Stones, rubble, voids and roots give echoes like those of pipes, and diameters are much less certain than "
        "places "
        "and depths. Check the utilities' own plans, and confirm by careful hand digging."};
  }
  return {
      "Not seen is not absent. Radar misses fine roots, dry or dead roots, roots that run along a line or steeply "
      "downwards, and roots that lie under or close beside others. In clay and in wet or salty ground the signal fades "
      "early.",
      "Stones, rubble, voids and services give echoes like those of roots, and diameters are much less certain than "
      "places and depths. Confirm by careful hand digging before cutting or building, and never take this report as a "
      "search for services."};
}

Paragraphs method_text(Sought sought) {
  const Wording trade = wording_of(sought);
  Paragraphs paragraphs{
      text("A ground-penetrating radar was drawn along each line. A {} shows in the record as a hyperbola, whose apex "
           "gives its place: a target. The echo's travel time and the velocity in the {} give the {} to its top; the "
           "table of lines says where each velocity came from.",
           trade.object, trade.ground, trade.depth),
      "Targets on neighbouring lines were linked into paths where their place, depth, size and direction made that "
      "likely; a faint echo was kept only where it continues a path. A path is drawn straight from one target to the "
      "next, and a target that could not be linked is a lone dot."};
  if (sought == Sought::rebar) {
    paragraphs.emplace_back(
        "Three or more parallel bars at a like cover make a layer. Spacing is from centre to centre: square to the "
        "bars where lines link them, and otherwise along the line. Spacing and cover are medians; a bar that was "
        "missed doubles the widest spacing.");
  } else if (sought == Sought::root) {
    paragraphs.emplace_back(
        "A lone dot may be a stone, or a root that only one line crossed; density counts it. The root protection area "
        "is a circle of twelve stem diameters in radius, up to a limit, after BS 5837.");
  }
  return paragraphs;
}

}  // namespace rootecho::report
