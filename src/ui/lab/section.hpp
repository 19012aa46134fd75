#pragma once

#include <string>

#include "project/requests/simulation.hpp"
#include "ui/graphics/plot.hpp"
#include "ui/radargram/scene.hpp"

/// The ground in section. Its Chart has metres along the line as x and metres of depth as y.
namespace rootecho::ui::lab {

/// In the lab a Scene is what lies in the ground, and the radargram on the screen is a Picture.
using rootecho::Scene;
using Picture = ui::Scene;

/// The room above the soil, for the antenna.
inline constexpr float air_height = touch_size;

/// Over soil or a radargram, beside those of `ink`.
inline constexpr ImU32 wrong_ink = rgb(0xFF7A6B);

/// In the order of Substance.
[[nodiscard]] const std::vector<std::string>& substance_names();

/// `line` gives the layers and stones; it may be null, or of the scene as it was a moment ago.
void paint_soil(const Chart& ground, const Scene& scene, const SimulateLine::Reply* line);
/// Turf over ground that is not to be seen.
void paint_covered_soil(const Chart& ground);
void paint_depth_scale(const Chart& ground, Units units);

struct Disc {
  ImVec2 centre;
  float radius = 0;
};
/// Never too small to see.
[[nodiscard]] Disc disc_of(const Chart& ground, const SceneTarget& target);
void paint_buried(const Chart& ground, const SceneTarget& target);
void paint_antenna(const Chart& ground, double position_m);

/// Legible over anything.
void paint_ring(ImVec2 centre, float radius, ImU32 colour);
void paint_cross(ImVec2 centre, ImU32 colour);
void paint_dashes(ImVec2 from, ImVec2 to, ImU32 colour);

}  // namespace rootecho::ui::lab
