#include <algorithm>

#include "radargram/text.hpp"
#include "report/drawings.hpp"

namespace rootecho::report {

std::vector<std::string> limits_of(const TreeMap& map, Units units) {
  std::vector<std::string> limits{
      "Not seen is not absent. Hatched ground was not surveyed; paths between lines are inferred."};
  limits.push_back(map.depth_reached_m ? text("The records reach a depth of {}; the signal may fade sooner.",
                                              distance_label(*map.depth_reached_m, units))
                                       : "The depth reached is unknown, as no velocity was found.");
  limits.push_back(map.thinnest_root_m ? text("With this antenna and soil, roots thinner than about {} do not show.",
                                              size_label(*map.thinnest_root_m, units))
                                       : "The thinnest root that could show is unknown; fine roots never do.");
  return limits;
}

Shape rectangle(Layer layer, Paint paint, const Bounds& box) {
  return {Form::area, layer, paint, {box.low, {box.high.x_m, box.low.y_m}, box.high, {box.low.x_m, box.high.y_m}}};
}

Shape label(Layer layer, Paint paint, PlanPoint at, std::string words, Align align) {
  return {Form::label, layer, paint, {at}, label_mm, 0, {}, std::move(words), align};
}

void add_hatching(std::vector<Shape>& shapes, const Palette& colours, const Bounds& box, double spacing_m) {
  shapes.push_back(rectangle(Layer::unsurveyed, colours.unsurveyed, box));
  const auto [width_m, height_m] = box.size();
  for (int stroke = 1; stroke * spacing_m < width_m + height_m; ++stroke) {
    // Each rises at 45 degrees from this far along the box's foot.
    const double foot_m = stroke * spacing_m - height_m;
    const double from_m = std::max(0.0, -foot_m), to_m = std::min(height_m, width_m - foot_m);
    shapes.push_back({Form::stroke,
                      Layer::unsurveyed,
                      colours.hatching,
                      {box.low + PlanPoint{foot_m + from_m, from_m}, box.low + PlanPoint{foot_m + to_m, to_m}},
                      hairline_mm});
  }
}

}  // namespace rootecho::report
