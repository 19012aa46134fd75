#include "ui/map/painting.hpp"

#include <algorithm>

#include "ui/kit/paint.hpp"

namespace rootecho::ui {
namespace {

constexpr float pixels_per_mm = 4.5F;

/// A stroke with a width on the ground, which tilts with it.
void paint_strip(const Shape& shape, const Camera& camera) {
  const std::vector<PlanPoint>& points = shape.points;
  constexpr double same_place_m = 1e-3;
  const std::size_t last = points.size() - 1;
  const bool closed = last > 2 && distance(points.front(), points.back()) < same_place_m;
  const auto edges = [&](std::size_t index) {
    const bool at_seam = closed && (index == 0 || index == last);
    const PlanPoint heading =
        at_seam ? points[1] - points[last - 1] : points[std::min(index + 1, last)] - points[index == 0 ? 0 : index - 1];
    const PlanPoint aside = left_of(unit(heading)) * (shape.size_m / 2);
    return std::pair(camera.to_screen(points[index] + aside), camera.to_screen(points[index] - aside));
  };
  // Smoothed edges would show as seams between the pieces.
  const ImDrawListFlags flags = std::exchange(canvas().Flags, canvas().Flags & ~ImDrawListFlags_AntiAliasedFill);
  auto before = edges(0);
  for (std::size_t index = 1; index < points.size(); ++index) {
    const auto here = edges(index);
    canvas().AddQuadFilled(before.first, here.first, here.second, before.second, colour_of(shape.paint));
    before = here;
  }
  canvas().Flags = flags;
}

void paint_shape(const Shape& shape, const ColourImage& picture, const Camera& camera) {
  const auto on_screen = [&](std::size_t index) {
    return camera.to_screen(shape.points[index], shape.depths_m.empty() ? 0 : shape.depths_m[index]);
  };
  const ImU32 colour = colour_of(shape.paint);
  const float size = std::max<float>(
      {1, static_cast<float>(shape.size_mm * pixels_per_mm), static_cast<float>(shape.size_m * camera.pixels_per_m())});
  if (shape.form == Form::picture) return paint_picture(picture, shape.points, camera, 1);
  if (shape.form == Form::stroke && shape.size_m > 0) return paint_strip(shape, camera);
  if (shape.form == Form::label) {
    return paint_text(on_screen(0), shape.words, {small_type, colour},
                      shape.align == Align::centre ? align::centre : align::left);
  }
  if (shape.form == Form::dot) {
    if (!inset(camera.area(), -size, -size).Contains(on_screen(0))) return;
    if (camera.tilted() && shape.layer == Layer::targets) {
      canvas().AddLine(camera.to_screen(shape.points[0]), on_screen(0), faded(colour, 0.25F));
    }
    return canvas().AddCircleFilled(on_screen(0), size / 2, colour);
  }
  for (std::size_t index = 0; index < shape.points.size(); ++index) canvas().PathLineTo(on_screen(index));
  if (shape.form == Form::stroke) return canvas().PathStroke(colour, 0, size);
  // The fill wants its corners clockwise on the screen.
  if (twice_area(shape.points) > 0) std::ranges::reverse(canvas()._Path);
  canvas().PathFillConcave(colour);
}

void paint_legend(const Drawing& drawing, const ImRect& area) {
  constexpr float row_height = 18, key_width = 22;
  const Type type{small_type};
  float width = measure(drawing.legend_title, type).x;
  for (const LegendEntry& entry : drawing.legend) width = std::max(width, key_width + measure(entry.words, type).x);
  const float height = (drawing.legend.size() + 1) * row_height;
  ImRect rows(area.Min, area.Min + ImVec2(width + 1, height));
  fill(inset(rows, -gap, -gap / 2), faded(theme().panel, 0.88F), rounding);
  paint_text(cut_top(rows, row_height), drawing.legend_title, caption());
  for (const LegendEntry& entry : drawing.legend) {
    ImRect row = cut_top(rows, row_height);
    const ImRect key = inset(cut_left(row, key_width), 5, entry.form == Form::stroke ? 7.5F : 3);
    fill(key, colour_of(entry.paint), entry.form == Form::dot ? rounding : 0);
    if (entry.form == Form::area) outline(key, theme().muted);
    paint_text(row, entry.words, type);
  }
}

/// For a plan too small to spare a corner: the classes of colour in one row, named at its ends.
void paint_colour_row(const Drawing& drawing, const ImRect& area) {
  constexpr float row_height = 18, key_width = 12;
  if (drawing.scale_entries == 0) return;
  const std::span entries(drawing.legend.data(), drawing.scale_entries);
  const Type type{small_type};
  const float first_width = measure(entries.front().words, type).x + gap / 2;
  const float width = first_width + entries.size() * key_width + gap / 2 + measure(entries.back().words, type).x;
  ImRect row(area.Min, area.Min + ImVec2(width, row_height));
  fill(inset(row, -gap, -gap / 2), faded(theme().panel, 0.88F), rounding);
  paint_text(cut_left(row, first_width), entries.front().words, type);
  for (const LegendEntry& entry : entries) fill(inset(cut_left(row, key_width), 0, 3), colour_of(entry.paint));
  paint_text(row, entries.back().words, type, align::right);
}

void paint_north(const Camera& camera, double north_deg, ImVec2 centre) {
  constexpr float arrow = 12;
  const PlanPoint here = camera.to_plan(centre);
  const ImVec2 step = camera.to_screen(here + towards(north_deg)) - centre;
  const ImVec2 ahead = step * (arrow * ImInvLength(step, 1)), aside(-ahead.y / 2, ahead.x / 2);
  canvas().AddTriangleFilled(centre + ahead, centre - ahead + aside, centre - ahead - aside, theme().text);
  paint_text(centre + ahead * 1.8F, "N", {small_type, 0, true}, align::centre);
}

}  // namespace

ShownDrawing::ShownDrawing(Drawing shown) : drawing(std::move(shown)) {
  const auto shape = std::ranges::find(drawing.shapes, Form::picture, &Shape::form);
  if (shape == drawing.shapes.end()) return;
  picture = ColourImage(std::move(shape->picture.rgba), shape->picture.columns, shape->picture.rows);
}

void paint_layers(const ShownDrawing& shown, const Camera& camera, Layer first, Layer last) {
  for (const Shape& shape : shown.drawing.shapes) {
    if (shape.layer >= first && shape.layer <= last) paint_shape(shape, shown.picture, camera);
  }
}

void paint_picture(const ColourImage& image, std::span<const PlanPoint> corners, const Camera& camera, float opacity) {
  if (corners.empty()) return;
  image.draw({camera.to_screen(corners[0]), camera.to_screen(corners[1]),
              camera.to_screen(corners[1] + corners[2] - corners[0]), camera.to_screen(corners[2])},
             opacity);
}

void paint_way(std::span<const PlanPoint> points, const Camera& camera, ImU32 colour, float thickness) {
  for (const PlanPoint point : points) canvas().PathLineTo(camera.to_screen(point));
  canvas().PathStroke(colour, 0, thickness);
}

void paint_key(const Drawing& drawing, const Camera& camera, Units units) {
  constexpr float longest_bar = 120, least_width_for_legend = 520, least_height_for_legend = 260, tick = 5;
  const ImRect area = inset(camera.area(), 2 * gap, padding);
  if (area.GetWidth() > least_width_for_legend && area.GetHeight() > least_height_for_legend) {
    paint_legend(drawing, area);
  } else {
    paint_colour_row(drawing, area);
  }
  if (drawing.north_deg) paint_north(camera, *drawing.north_deg, area.GetTR() + ImVec2(-padding, 2 * padding));
  const ScaleBar bar = scale_bar(longest_bar / camera.pixels_per_m(), units);
  // A section fills its area, so its bar goes in the margin below.
  const ImVec2 left = area.GetBL() + ImVec2(0, drawing.north_deg ? 0 : 2 * padding),
               right = left + ImVec2(bar.length_m * camera.pixels_per_m(), 0);
  const std::array corners{left - ImVec2(0, tick), left, right, right - ImVec2(0, tick)};
  canvas().AddPolyline(corners.data(), corners.size(), theme().text, 0, 2);
  paint_text((left + right) / 2 - ImVec2(0, tick), bar.words, {small_type}, align::bottom);
}

}  // namespace rootecho::ui
