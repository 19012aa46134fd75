#include <algorithm>

#include "radargram/text.hpp"
#include "report/drawings.hpp"

namespace rootecho::report {
namespace {

constexpr double crossing_mm = 2;
constexpr double outline_mm = 0.5;

double floor_m(const TreeMap& map) {
  constexpr double below_share = 1.15;
  double deepest_m = map.wall->depth_m;
  for (const TrenchWall::Crossing& crossing : map.wall->crossings) {
    deepest_m = std::max(deepest_m, crossing.depth_m.value_or(0) + crossing.diameter_m.value_or(0));
  }
  return below_share * deepest_m;
}

void add_ground(Drawing& drawing, const TreeMap& map, const Palette& colours, double margin_m) {
  const TrenchWall& wall = *map.wall;
  const double bottom_m = floor_m(map), hatch_m = margin_m / 3;
  drawing.shapes.push_back(rectangle(Layer::surveyed, colours.surveyed, {{0, -bottom_m}, {wall.length_m, 0}}));
  for (const auto [from_m, to_m] : wall.unsurveyed) {
    add_hatching(drawing.shapes, colours, {{from_m, -bottom_m}, {to_m, 0}}, hatch_m);
  }
  if (const double reached_m = map.depth_reached_m.value_or(0); reached_m < bottom_m) {
    add_hatching(drawing.shapes, colours, {{0, -bottom_m}, {wall.length_m, -reached_m}}, hatch_m);
  }
  drawing.shapes.push_back({Form::stroke, Layer::lines, colours.ink, {{0, 0}, {wall.length_m, 0}}, outline_mm});
  for (const auto [from_m, to_m] : wall.protected_ground) {
    drawing.shapes.push_back(
        {Form::stroke, Layer::protection_area, colours.protection, {{from_m, 0}, {to_m, 0}}, 2 * outline_mm});
  }
  drawing.shapes.push_back({Form::stroke,
                            Layer::trench,
                            colours.trench,
                            {{0, 0}, {0, -wall.depth_m}, {wall.length_m, -wall.depth_m}, {wall.length_m, 0}},
                            outline_mm});
}

void add_crossing(Drawing& drawing, const TreeMap& map, const TrenchWall::Crossing& crossing, const Palette& colours,
                  double margin_m) {
  const PathClass kind = class_of(map, crossing.path);
  const bool sought = kind == class_of(map, std::nullopt);
  const Paint own = kind == PathClass::service         ? colours.service
                    : kind == PathClass::reinforcement ? colours.reinforcement
                                                       : colours.trunk;
  const Paint paint = sought && crossing.cut ? colours.trench : own;
  const double diameter_m = crossing.diameter_m.value_or(0);
  const PlanPoint centre{crossing.along_m, -crossing.depth_m.value_or(0) - diameter_m / 2};
  drawing.shapes.push_back({Form::dot, Layer::targets, paint, {centre}, crossing_mm, diameter_m});
  drawing.shapes.push_back(label(Layer::labels, colours.ink, centre + PlanPoint{diameter_m / 2 + margin_m / 6, 0},
                                 crossing.path ? text("{}", *crossing.path + 1) : "?"));
  const Wording trade = wording_of(map.sought);
  const std::string words = sentence(!sought        ? std::string(label_of(kind))
                                     : crossing.cut ? text("{} that would be cut", trade.object)
                                                    : text("{} below the {}", trade.object, trade.dig));
  if (!std::ranges::contains(drawing.legend, words, &LegendEntry::words)) {
    drawing.legend.push_back({Form::dot, paint, words});
  }
}

}  // namespace

Drawing draw_wall(const TreeMap& map, const MapStyle& style) {
  constexpr double margin_share = 0.06;
  const TrenchWall& wall = *map.wall;
  const Palette& colours = palette(style.dark);
  const double margin_m = margin_share * std::max(wall.length_m, floor_m(map));
  Drawing drawing{.title = text("Wall of the {}", wording_of(map.sought).dig),
                  .bounds = {{-margin_m, -floor_m(map) - margin_m / 2}, {wall.length_m + margin_m, margin_m}},
                  .background = colours.surveyed,
                  .legend_title = "Numbers are paths; ? is a lone target",
                  .limits = limits_of(map, style.units)};
  add_ground(drawing, map, colours, margin_m);
  for (const TrenchWall::Crossing& crossing : wall.crossings) add_crossing(drawing, map, crossing, colours, margin_m);
  drawing.shapes.push_back(label(Layer::trench, colours.trench, {0, margin_m / 2}, "A", Align::centre));
  drawing.shapes.push_back(label(Layer::trench, colours.trench, {wall.length_m, margin_m / 2}, "B", Align::centre));
  drawing.legend.push_back({Form::stroke, colours.trench, dig_label(map, wall.depth_m, style.units)});
  if (!wall.protected_ground.empty())
    drawing.legend.push_back({Form::stroke, colours.protection, "Root protection area"});
  drawing.legend.push_back({Form::area, colours.unsurveyed, "Not surveyed"});
  return drawing;
}

}  // namespace rootecho::report
