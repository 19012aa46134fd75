#include "ui/lab/section.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "radargram/text.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui::lab {
namespace {

constexpr ImU32 turf = rgb(0x5E9E55);

/// Wetter soil is darker.
ImU32 soil_colour(double permittivity) {
  constexpr double driest = 3, wettest = 30;
  if (permittivity == 1) return theme().raised;
  const double wetness = std::log(permittivity / driest) / std::log(wettest / driest);
  return mixed(rgb(0x9A7850), rgb(0x33251B), static_cast<float>(std::clamp(wetness, 0.0, 1.0)));
}

void paint_layer(const Chart& ground, const std::vector<double>& depths_m, double spacing_m, ImU32 colour) {
  const ImVec2 white = ImGui::GetFontTexUvWhitePixel();
  std::vector<ImVec2> edge;
  edge.reserve(depths_m.size());
  for (const double depth_m : depths_m) edge.push_back(ground.to_screen(edge.size() * spacing_m, depth_m));
  edge.front().x = std::min(edge.front().x, ground.area.Min.x);
  edge.back().x = std::max(edge.back().x, ground.area.Max.x);
  for (std::size_t index = 1; index < edge.size(); ++index) {
    const ImVec2 from = edge[index - 1], to = edge[index];
    const float bottom = std::max({ground.area.Max.y, from.y, to.y});
    canvas().PrimReserve(6, 4);
    canvas().PrimQuadUV(from, to, {to.x, bottom}, {from.x, bottom}, white, white, white, white, colour);
  }
  canvas().AddPolyline(edge.data(), static_cast<int>(edge.size()), faded(ink::shadow, 0.35F), 0, 1.5F);
}

/// Specks, which make the soil look like soil and say nothing about it.
void paint_grain(const ImRect& area) {
  constexpr float points_per_speck = 420;
  for (int speck = 0; speck < area.GetArea() / points_per_speck; ++speck) {
    const ImGuiID bits = ImHashData(&speck, sizeof speck) * 2654435761U;
    const ImVec2 place = ImLerp(area.Min, area.Max, ImVec2(bits >> 20, (bits >> 8) & 0xFFF) / 0xFFF);
    fill({place, place + ImVec2(2, 2)}, faded(speck % 2 == 0 ? ink::shadow : IM_COL32_WHITE, 0.11F));
  }
}

void paint_turf(const ImRect& area) { fill({area.Min, area.GetTR() + ImVec2(0, 3)}, turf); }

}  // namespace

const std::vector<std::string>& substance_names() {
  static const std::vector<std::string> names{"Root", "Metal", "Plastic pipe with water", "Empty pipe", "Stone"};
  return names;
}

void paint_soil(const Chart& ground, const Scene& scene, const SimulateLine::Reply* line) {
  const Clip clip(ground.area);
  fill(ground.area, soil_colour(scene.soil.permittivity));
  if (line != nullptr) {
    for (std::size_t layer = 0; layer < std::min(line->layer_depths_m.size(), scene.soil.layers.size()); ++layer) {
      paint_layer(ground, line->layer_depths_m[layer], scene.line.trace_spacing_m,
                  soil_colour(scene.soil.layers[layer].permittivity));
    }
    for (const SceneTarget& stone : line->stones) paint_buried(ground, stone);
    ImRect unheard = ground.area;
    unheard.Min.y = ground.to_screen(0, line->section_depth_m).y;
    if (unheard.GetHeight() > 2 * padding) {
      fill(unheard, faded(ink::shadow, 0.3F));
      paint_text(inset(unheard, gap, 4), "Too deep for this time window", {small_type, ink::rejected}, {1, 1});
    }
  }
  paint_grain(ground.area);
  paint_turf(ground.area);
}

void paint_covered_soil(const Chart& ground) {
  const Clip clip(ground.area);
  fill(ground.area, rgb(0x3B332B));
  paint_grain(ground.area);
  paint_turf(ground.area);
  paint_icon(ground.area.GetCenter(), "circle-help", faded(IM_COL32_WHITE, 0.22F), 44);
}

void paint_depth_scale(const Chart& ground, Units units) {
  constexpr float least_spacing = 30, title_left = 42;
  const LengthUnit unit = long_unit(units);
  const float edge = ground.area.Min.x;
  for (const double depth : ticks(0, ground.y.from * unit.per_metre, ground.area.GetHeight() / least_spacing)) {
    const float y = std::round(ground.to_screen(0, depth / unit.per_metre).y);
    canvas().AddLine({edge - 5, y}, {edge, y}, theme().muted);
    paint_text(ImVec2(edge - 9, y), tick_text(depth), caption(), align::right);
  }
  paint_text(ground.area.Min - ImVec2(title_left, 26), text("Depth ({})", unit.name), caption());
}

Disc disc_of(const Chart& ground, const SceneTarget& target) {
  const float least_radius = target.material == Substance::stone ? 2 : 4;
  const ImVec2 top = ground.to_screen(target.position_m, target.depth_m);
  const float radius = std::max(least_radius, ground.to_screen(target.position_m + target.radius_m, 0).x - top.x);
  return {top + ImVec2(0, radius), radius};
}

void paint_buried(const Chart& ground, const SceneTarget& target) {
  struct Colours {
    ImU32 rim;
    ImU32 core;
  };
  constexpr std::array colours{Colours{rgb(0x3A2210), rgb(0xF0CF96)}, Colours{rgb(0x23292E), rgb(0xD3DCE3)},
                               Colours{rgb(0xE8F1FA), rgb(0x3D94E6)}, Colours{rgb(0xFFB347), rgb(0x15191A)},
                               Colours{rgb(0x55524D), rgb(0xA29E96)}};
  const auto [rim, core] = colours[std::to_underlying(target.material)];
  const auto [centre, radius] = disc_of(ground, target);
  canvas().AddCircleFilled(centre, radius, core);
  canvas().AddCircle(centre, radius, rim, 0, std::clamp(radius / 6, 1.0F, 3.0F));
  if (target.material != Substance::root || radius < gap) return;
  for (const float ring : {0.28F, 0.6F}) canvas().AddCircle(centre, ring * radius, faded(rim, 0.35F));
}

void paint_antenna(const Chart& ground, double position_m) {
  const ImVec2 foot = ground.to_screen(position_m, 0);
  canvas().AddLine(foot + ImVec2(-10, -18), foot + ImVec2(-26, -38), theme().muted, 2.5F);
  const ImRect box(foot + ImVec2(-19, -22), foot + ImVec2(19, -1));
  fill(box, theme().accent, 5);
  paint_icon(box.GetCenter(), "arrow-left-right", theme().on_accent, 15);
}

void paint_ring(ImVec2 centre, float radius, ImU32 colour) {
  canvas().AddCircle(centre, radius, faded(ink::shadow, 0.55F), 0, 5);
  canvas().AddCircle(centre, radius, colour, 0, 2.4F);
}

void paint_cross(ImVec2 centre, ImU32 colour) {
  for (const auto& [shade, width] : {std::pair{faded(ink::shadow, 0.6F), 5.0F}, std::pair{colour, 2.4F}}) {
    for (const ImVec2 arm : {ImVec2(7, 7), ImVec2(7, -7)}) canvas().AddLine(centre - arm, centre + arm, shade, width);
  }
}

void paint_dashes(ImVec2 from, ImVec2 to, ImU32 colour) {
  constexpr float period = 11, dash = 6;
  const float length = std::sqrt(ImLengthSqr(to - from));
  for (int index = 0; index * period < length; ++index) {
    const float start = index * period;
    canvas().AddLine(ImLerp(from, to, start / length), ImLerp(from, to, std::min(1.0F, (start + dash) / length)),
                     colour, 2);
  }
}

}  // namespace rootecho::ui::lab
