#include <algorithm>

#include "radargram/text.hpp"
#include "report/drawings.hpp"

namespace rootecho::report {

std::vector<std::string> limits_of(const TreeMap& map, Units units) {
  const Wording words = wording_of(map.sought);
  std::vector<std::string> limits{
      text("Not seen is not absent. Hatched {} was not surveyed; paths between lines are inferred.", words.ground)};
  limits.push_back(map.depth_reached_m ? text("The signal reaches a depth of {}; nothing deeper shows.",
                                              length_text(map.depth_reached_m, short_unit(units)))
                                       : "The depth reached is unknown, as no velocity was found.");
  if (map.sought == Sought::rebar) {
    limits.emplace_back("Bars that run along the lines, and anything under a bar, may not show.");
  } else if (map.thinnest_root_m) {
    limits.push_back(text("With this antenna and soil, {}s thinner than about {} do not show.", words.object,
                          length_text(map.thinnest_root_m, short_unit(units))));
  } else {
    limits.push_back(text("The thinnest {0} that could show is unknown; fine {0}s never do.", words.object));
  }
  return limits;
}

std::string dig_label(const TreeMap& map, double depth_m, Units units) {
  return sentence(text("{}, {} deep", wording_of(map.sought).dig, length_text(depth_m, short_unit(units))));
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
