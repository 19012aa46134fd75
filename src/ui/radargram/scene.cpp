#include "ui/radargram/scene.hpp"

#include <algorithm>
#include <cmath>
#include <functional>

#include "radargram/text.hpp"
#include "ui/graphics/plot.hpp"
#include "ui/kit/format.hpp"
#include "ui/platform/controls.hpp"

namespace rootecho::ui {
namespace {

constexpr float side_axis_width = 50;
constexpr float title_height = 24;
constexpr float tick_length = 5;

/// The depth of a flat layer whose echo takes this long.
double depth_m_at(double time_ns, const Scales& scales) {
  const double path_m = std::max(0.0, time_ns) * *scales.velocity_m_per_ns / 2,
               offset_m = scales.antenna_separation_m / 2;
  return std::sqrt(std::max(0.0, path_m * path_m - offset_m * offset_m));
}

void paint_distance_axis(const Scene& scene, Units units) {
  const Axes& axes = scene.shape->axes;
  const LengthUnit unit = long_unit(units);
  const bool measured = axes.position_m(0).has_value();
  const auto value_at = [&](double column) {
    return measured ? *axes.position_m(column) * unit.per_metre : axes.in_file(column, 0).trace;
  };
  const float bottom = scene.area.Max.y;
  for (const double value :
       ticks(value_at(scene.sight.left), value_at(scene.sight.right), scene.area.GetWidth() / 64)) {
    const float x =
        std::round(scene.screen_x(measured ? *axes.column_at(value / unit.per_metre) : axes.column_of(value)));
    canvas().AddLine({x, bottom}, {x, bottom + tick_length}, theme().muted);
    paint_text({x, bottom + tick_length + 2}, tick_text(value), caption(), align::top);
  }
  paint_text({scene.area.GetCenter().x, bottom + title_height}, measured ? text("Distance ({})", unit.name) : "Trace",
             caption(), align::top);
}

/// `outwards` is -1 on the left and 1 on the right.
void paint_side_axis(const Scene& scene, float outwards, std::string_view title, double top, double bottom,
                     const std::function<double(double)>& row_of) {
  const float edge = outwards < 0 ? scene.area.Min.x : scene.area.Max.x;
  for (const double value : ticks(top, bottom, scene.area.GetHeight() / 40)) {
    const float y = std::round(scene.screen_y(row_of(value)));
    if (y < scene.area.Min.y - 1 || y > scene.area.Max.y + 1) continue;
    canvas().AddLine({edge, y}, {edge + outwards * tick_length, y}, theme().muted);
    paint_text({edge + outwards * (tick_length + 4), y}, tick_text(value), caption(),
               outwards < 0 ? align::right : align::left);
  }
  paint_text({edge + outwards * (side_axis_width - gap), scene.area.Min.y - title_height}, title, caption(),
             {outwards < 0 ? 0.0F : 1.0F, 0});
}

void paint_depth_axis(const Scene& scene, const Scales& scales) {
  const LengthUnit unit = long_unit(scales.units);
  const auto depth_at = [&](double row) { return depth_m_at(scene.time_ns(row), scales) * unit.per_metre; };
  paint_side_axis(scene, -1, text("Depth ({})", unit.name), depth_at(scene.sight.top), depth_at(scene.sight.bottom),
                  [&](double depth) {
                    const double path_m = std::hypot(2 * depth / unit.per_metre, scales.antenna_separation_m);
                    return scene.row_at_time(path_m / *scales.velocity_m_per_ns);
                  });
}

}  // namespace

float Scene::screen_x(double column) const {
  return area.Min.x + area.GetWidth() * (column - sight.left) / (sight.right - sight.left);
}

float Scene::screen_y(double row) const {
  return area.Min.y + area.GetHeight() * (row - sight.top) / (sight.bottom - sight.top);
}

double Scene::column_at(float x) const {
  return std::lerp(sight.left, sight.right, (x - area.Min.x) / area.GetWidth());
}

double Scene::row_at(float y) const { return std::lerp(sight.top, sight.bottom, (y - area.Min.y) / area.GetHeight()); }

ImVec2 Scene::to_screen(GridPoint point) const {
  return {screen_x(shape->axes.column_of(point.trace)), screen_y(shape->axes.row_of(point.sample))};
}

GridPoint Scene::to_grid(ImVec2 place) const { return shape->axes.in_file(column_at(place.x), row_at(place.y)); }

double Scene::time_ns(double row) const {
  return (row - shape->axes.row_of(0)) * shape->axes.sample_interval_ns - time_zero_ns;
}

double Scene::row_at_time(double two_way_ns) const {
  return (two_way_ns - time_ns(0)) / shape->axes.sample_interval_ns;
}

ImRect inside_axes(ImRect area) {
  cut_top(area, title_height + 2);
  cut_bottom(area, 2 * title_height);
  return inset(area, side_axis_width, 0);
}

void paint_axes(const Scene& scene, const Scales& scales) {
  const Axes& axes = scene.shape->axes;
  const Box& sight = scene.sight;
  paint_distance_axis(scene, scales.units);
  if (!axes.timed) {
    paint_side_axis(scene, -1, "Sample", axes.in_file(0, sight.top).sample, axes.in_file(0, sight.bottom).sample,
                    [&](double sample) { return axes.row_of(sample); });
    return;
  }
  if (scales.velocity_m_per_ns) paint_depth_axis(scene, scales);
  paint_side_axis(scene, 1, "Time (ns)", scene.time_ns(sight.top), scene.time_ns(sight.bottom),
                  [&](double time_ns) { return scene.row_at_time(time_ns); });
}

void paint_read_out(const Scene& scene, const Scales& scales, ImVec2 pointer, std::span<const float> trace) {
  const Axes& axes = scene.shape->axes;
  const double column = scene.column_at(pointer.x), row = scene.row_at(pointer.y);
  std::string words = text("trace {}", std::lround(axes.in_file(column, row).trace));
  if (const auto position_m = axes.position_m(column)) words = length_text(position_m, long_unit(scales.units));
  if (axes.timed && scales.velocity_m_per_ns) {
    words += text("  ·  {} deep", length_text(depth_m_at(scene.time_ns(row), scales), short_unit(scales.units)));
  }
  if (axes.timed) words += text("  ·  {:.2f} ns", scene.time_ns(row));
  const long sample = std::lround(row);
  if (sample >= 0 && sample < std::ssize(trace)) words += "  ·  amplitude " + figures(trace[sample]);

  const ImU32 hair = faded(ink::selected, 0.45F);
  canvas().AddLine({pointer.x, scene.area.Min.y}, {pointer.x, scene.area.Max.y}, hair);
  canvas().AddLine({scene.area.Min.x, pointer.y}, {scene.area.Max.x, pointer.y}, hair);
  controls::publish_text(paint_tag(scene.area.GetBL() + ImVec2(gap, -gap), words, {0, 1}), words);
}

void paint_trace(const Scene& scene, const ImRect& area, std::span<const float> trace, const Shading& shading) {
  fill(area, theme().panel);
  outline(area, theme().line);
  paint_text(area.GetCenter() - ImVec2(0, area.GetHeight() / 2 + title_height), "Trace", caption(), align::top);
  const Clip clip(area);
  const float middle = area.GetCenter().x;
  canvas().AddLine({middle, area.Min.y}, {middle, area.Max.y}, theme().line);
  // Half the picture's gain, so that peaks which fill the colour map keep their shape.
  const float points_per_unit = area.GetWidth() / (2 * (shading.high - shading.low));
  std::vector<ImVec2> points;
  for (int row = std::max(0.0, scene.sight.top); row < std::min<double>(trace.size(), scene.sight.bottom + 1); ++row) {
    const float swing = (trace[row] - (shading.low + shading.high) / 2) * points_per_unit;
    points.emplace_back(ImClamp(middle + swing, area.Min.x + 1, area.Max.x - 1), scene.screen_y(row));
  }
  canvas().AddPolyline(points.data(), static_cast<int>(points.size()), theme().accent, 0, 1.4F);
}

void paint_curve(const Scene& scene, const Target& target, ImU32 colour, Emphasis emphasis) {
  const float opacity = emphasis == Emphasis::faint ? 0.55F : 1, width = emphasis == Emphasis::strong ? 2.6F : 1.7F;
  std::vector<ImVec2> points;
  points.reserve(target.curve.size());
  for (const GridPoint point : target.curve) points.push_back(scene.to_screen(point));
  const int count = static_cast<int>(points.size());
  canvas().AddPolyline(points.data(), count, faded(ink::shadow, 0.45F * opacity), 0, width + 2.4F);
  canvas().AddPolyline(points.data(), count, faded(colour, opacity), 0, width);
  const ImVec2 apex = scene.to_screen(target.apex);
  canvas().AddCircleFilled(apex, width + 3.6F, faded(ink::shadow, 0.7F * opacity));
  canvas().AddCircleFilled(apex, width + 2, faded(colour, opacity));
}

}  // namespace rootecho::ui
