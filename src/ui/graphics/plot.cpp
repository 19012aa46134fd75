#include "ui/graphics/plot.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "ui/kit/format.hpp"
#include "ui/platform/controls.hpp"

namespace rootecho::ui {
namespace {

void fit_to_data(Axis& axis, const std::vector<Series>& all, std::vector<double> Series::* values, double margin) {
  if (axis.from != axis.to) return;
  double low = HUGE_VAL, high = -HUGE_VAL;
  for (const Series& series : all) {
    for (const double value : series.*values) {
      low = std::fmin(low, value);
      high = std::fmax(high, value);
    }
  }
  if (low > high) low = high = 0;
  const double room = high > low ? margin * (high - low) : 1;
  axis.from = low - room;
  axis.to = high + room;
}

ImU32 colour_of(const Series& series) { return series.colour != 0 ? series.colour : theme().accent; }

void paint_series(const Chart& chart, const Series& series) {
  std::vector<ImVec2> points;
  for (std::size_t index = 0; index < std::min(series.x.size(), series.y.size()); ++index) {
    if (std::isfinite(series.x[index] + series.y[index]))
      points.push_back(chart.to_screen(series.x[index], series.y[index]));
  }
  const ImU32 colour = colour_of(series);
  if (series.mark == Mark::dots) {
    for (const ImVec2 point : points) canvas().AddCircleFilled(point, 3, faded(colour, 0.8F));
    return;
  }
  for (std::size_t index = 1; series.mark == Mark::filled && index < points.size(); ++index) {
    const ImVec2 from = points[index - 1], to = points[index], white = ImGui::GetFontTexUvWhitePixel();
    // Not smoothed, as smooth edges would show as seams.
    canvas().PrimReserve(6, 4);
    canvas().PrimQuadUV(from, to, {to.x, chart.area.Max.y}, {from.x, chart.area.Max.y}, white, white, white, white,
                        faded(colour, 0.2F));
  }
  canvas().AddPolyline(points.data(), static_cast<int>(points.size()), colour, 0, 1.6F);
}

}  // namespace

std::vector<double> ticks(double from, double to, double most) {
  const auto [low, high] = std::minmax(from, to);
  const double least_step = (high - low) / std::max(1.0, most);
  if (!std::isnormal(least_step)) return {};
  const double decade = std::pow(10, std::floor(std::log10(least_step)));
  double step = 10 * decade;
  for (const double factor : {5, 2, 1}) {
    if (factor * decade >= least_step) step = factor * decade;
  }
  std::vector<double> values;
  const double first = std::ceil(low / step);
  for (int count = 0; count <= most + 1 && (first + count) * step <= high; ++count)
    values.push_back((first + count) * step);
  return values;
}

std::string tick_text(double value) { return figures(value, 8); }

ImVec2 Chart::to_screen(double x_value, double y_value) const {
  return ImLerp(area.GetBL(), area.GetTR(),
                ImVec2((x_value - x.from) / (x.to - x.from), (y_value - y.from) / (y.to - y.from)));
}

double Chart::x_at(float screen_x) const { return std::lerp(x.from, x.to, (screen_x - area.Min.x) / area.GetWidth()); }

double Chart::y_at(float screen_y) const { return std::lerp(y.from, y.to, (area.Max.y - screen_y) / area.GetHeight()); }

Chart draw_chart(ImRect area, Axis x, Axis y) {
  constexpr float text_line = 19, tick_room = 38, least_spacing = 34;
  paint_text(cut_top(area, text_line + 4), y.title, caption(), align::top_left);
  if (!x.title.empty()) paint_text(cut_bottom(area, text_line), x.title, caption(), align::right);
  cut_bottom(area, text_line);
  cut_left(area, tick_room);
  cut_right(area, gap);
  Chart chart{area, std::move(x), std::move(y)};
  for (const double value : ticks(chart.x.from, chart.x.to, area.GetWidth() / (1.5 * least_spacing))) {
    const float place = std::round(chart.to_screen(value, 0).x);
    canvas().AddLine({place, area.Min.y}, {place, area.Max.y}, faded(theme().line, 0.7F));
    paint_text({place, area.Max.y + 4}, tick_text(value), caption(), align::top);
  }
  for (const double value : ticks(chart.y.from, chart.y.to, std::max(3.0F, area.GetHeight() / least_spacing))) {
    const float place = std::round(chart.to_screen(0, value).y);
    canvas().AddLine({area.Min.x, place}, {area.Max.x, place}, faded(theme().line, 0.7F));
    paint_text({area.Min.x - 6, place}, tick_text(value), caption(), align::right);
  }
  outline(area, theme().line);
  return chart;
}

Chart plot(std::string_view label, float height, const std::vector<Series>& series, Axis x, Axis y) {
  constexpr double margin = 0.06;
  const bool has_dots = std::ranges::contains(series, Mark::dots, &Series::mark);
  fit_to_data(x, series, &Series::x, has_dots ? margin : 0);
  fit_to_data(y, series, &Series::y, margin);
  const ImRect area = reserve(height);
  controls::publish(id_of(label), area, {controls::Role::picture, std::string(label)});
  Chart chart = draw_chart(area, std::move(x), std::move(y));
  ImVec2 legend(chart.area.Max.x, area.Min.y);
  for (const Series& named : series | std::views::reverse) {
    const Type type{small_type, colour_of(named), true};
    paint_text(legend, named.name, type, {1, 0});
    if (!named.name.empty()) legend.x -= measure(named.name, type).x + padding;
  }
  const Clip clip(chart.area);
  for (const Series& drawn : series) paint_series(chart, drawn);
  return chart;
}

}  // namespace rootecho::ui
