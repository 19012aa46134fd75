#pragma once

#include <span>

#include "project/drawing.hpp"
#include "project/tree_map.hpp"
#include "project/wording.hpp"
#include "report/palette.hpp"

namespace rootecho::report {

/// The plan, or the wall of the tree's trench. `backdrop` is the tree's, if it is to be drawn.
[[nodiscard]] Drawing draw_map(const TreeMap& map, const MapStyle& style, const std::optional<Picture>& backdrop = {},
                               std::span<const DepthProfile> profiles = {});

/// A section: x runs along the trench, and y is the height above the surface. The map must have a wall.
[[nodiscard]] Drawing draw_wall(const TreeMap& map, const MapStyle& style);

/// What a survey could not have shown, in sentences.
[[nodiscard]] std::vector<std::string> limits_of(const TreeMap& map, Units units);
/// "Trench, 60.0 cm deep".
[[nodiscard]] std::string dig_label(const TreeMap& map, double depth_m, Units units);

[[nodiscard]] Shape rectangle(Layer layer, Paint paint, const Bounds& box);
[[nodiscard]] Shape label(Layer layer, Paint paint, PlanPoint at, std::string words, Align align = Align::left);
/// Marks a box as unsurveyed, with strokes `spacing_m` apart.
void add_hatching(std::vector<Shape>& shapes, const Palette& colours, const Bounds& box, double spacing_m);

/// The height of labels on paper.
inline constexpr double label_mm = 2.8;
inline constexpr double hairline_mm = 0.2;

}  // namespace rootecho::report
