#include "report/chart.hpp"

#include <algorithm>

#include "radargram/text.hpp"
#include "report/drawings.hpp"

namespace rootecho::report {
namespace {

constexpr double margin_mm = 4;
constexpr double row_mm = 4.8;
/// A letter is about this wide.
constexpr double letter_mm = 0.58 * label_mm;

/// Okabe and Ito's colours, which stay apart for colour-blind readers.
constexpr std::array<Paint, 7> series_colours{
    {{0, 114, 178}, {230, 159, 0}, {0, 158, 115}, {204, 121, 167}, {213, 94, 0}, {86, 180, 233}, {150, 150, 150}}};

struct Axis {
  double low = 0;
  double high = 1;
  double step = 1;
};

/// Always with 0 in it, and ending on round steps.
Axis axis_over(double low, double high, double most_steps) {
  low = std::min(low, 0.0);
  if (high <= low) high = low + 1;
  // The next round step up is at most this many times the one below.
  constexpr double widest_gap = 2.5;
  const double step = round_step(widest_gap * (high - low) / std::max(widest_gap, most_steps));
  return {std::floor(low / step) * step, std::ceil(high / step) * step, step};
}

class ChartMaker {
 public:
  ChartMaker(const Chart& chart, double width_mm, double height_mm, bool dark)
      : chart_(chart), colours_(palette(dark)), sheet_{chart.title, width_mm, height_mm} {}

  [[nodiscard]] Sheet make() && {
    constexpr double title_mm = 4, left_mm = 14, top_mm = 19;
    add_words({margin_mm, margin_mm + 1}, chart_.title).size_mm = title_mm;
    add_words({margin_mm, top_mm - row_mm}, chart_.y_title);
    add_words({margin_mm, sheet_.height_mm - margin_mm}, chart_.caption);
    const double legend_top_mm = add_legend(sheet_.height_mm - margin_mm - row_mm);
    frame_ = {{left_mm, top_mm}, {sheet_.width_mm - 2 * margin_mm, std::max(2 * top_mm, legend_top_mm - 2.4 * row_mm)}};
    add_axes();
    for (int index = 0; index < std::ssize(chart_.series); ++index) add_series(index);
    return std::move(sheet_);
  }

 private:
  /// More series than colours are drawn thin and without their ranges, which would hide each other.
  [[nodiscard]] bool crowded() const { return chart_.series.size() > series_colours.size(); }
  [[nodiscard]] Paint paint_of(int series) const {
    constexpr double darkest = 0.15, brightest = 0.9;
    return crowded() ? ramp(std::lerp(darkest, brightest, series / (chart_.series.size() - 1.0)))
                     : series_colours[series];
  }
  [[nodiscard]] PlanPoint on_paper(double x, double y) const {
    return {std::lerp(frame_.low.x_m, frame_.high.x_m, (x - x_.low) / (x_.high - x_.low)),
            std::lerp(frame_.high.y_m, frame_.low.y_m, (y - y_.low) / (y_.high - y_.low))};
  }
  Shape& add_words(PlanPoint at, std::string words, Align align = Align::left) {
    return sheet_.shapes.emplace_back(label(Layer::sheet, colours_.ink, at, std::move(words), align));
  }
  void add(Form form, Paint paint, std::vector<PlanPoint> points, double size_mm) {
    sheet_.shapes.push_back({form, Layer::sheet, paint, std::move(points), size_mm});
  }

  /// Gives the height of its first row. It is left out if it would take too much of the sheet.
  double add_legend(double last_row_mm) {
    constexpr double key_mm = 4, largest_share = 0.3;
    std::size_t letters = 0;
    for (const Chart::Series& series : chart_.series) letters = std::max(letters, series.name.size());
    const double column_mm = 2 * key_mm + letters * letter_mm;
    const int columns = std::max(1, static_cast<int>((sheet_.width_mm - 2 * margin_mm) / column_mm));
    const int rows = (static_cast<int>(chart_.series.size()) + columns - 1) / columns;
    if (rows * row_mm > largest_share * sheet_.height_mm) return last_row_mm;
    const double first_row_mm = last_row_mm - (rows - 1) * row_mm;
    for (int index = 0; index < std::ssize(chart_.series); ++index) {
      const int row = index / columns, column = index % columns;
      const PlanPoint left{margin_mm + column * column_mm, first_row_mm + row * row_mm};
      add(Form::stroke, paint_of(index), {left, left + PlanPoint{key_mm, 0}}, 1);
      add_words(left + PlanPoint{key_mm + 1.5, 0}, chart_.series[index].name);
    }
    return first_row_mm;
  }

  void fit_axes() {
    constexpr double least_step_across_mm = 12, least_step_down_mm = 7, compass_step_deg = 45;
    Bounds data;
    data.add({});
    for (const Chart::Series& series : chart_.series) {
      for (const Chart::Point& point : series.points) {
        data.add({point.x, point.y});
        if (!crowded() && point.high) data.add({point.x, *point.high});
      }
    }
    x_ = chart_.bearings ? Axis{-compass_step_deg / 2, full_turn_deg - compass_step_deg / 2, compass_step_deg}
                         : axis_over(data.low.x_m, data.high.x_m, frame_.size().x_m / least_step_across_mm);
    y_ = axis_over(data.low.y_m, data.high.y_m, frame_.size().y_m / least_step_down_mm);
  }

  void add_axes() {
    constexpr double tick_mm = 1.2, slack = 1e-6;
    fit_axes();
    for (int step = std::lround(y_.low / y_.step); step <= y_.high / y_.step + slack; ++step) {
      const double y = step * y_.step;
      add(Form::stroke, step == 0 ? colours_.ink : colours_.hatching, {on_paper(x_.low, y), on_paper(x_.high, y)},
          hairline_mm);
      add_words({frame_.low.x_m / 2 + 1, on_paper(0, y).y_m}, text("{:g}", y), Align::centre);
    }
    for (int step = std::ceil(x_.low / x_.step - slack); step <= x_.high / x_.step + slack; ++step) {
      const PlanPoint foot = on_paper(step * x_.step, y_.low);
      add(Form::stroke, colours_.ink, {foot, foot + PlanPoint{0, tick_mm}}, hairline_mm);
      add_words(foot + PlanPoint{0, 0.75 * row_mm},
                chart_.bearings ? std::string(sector_name(step)) : text("{:g}", step * x_.step), Align::centre);
    }
    add_words({frame_.centre().x_m, frame_.high.y_m + 1.65 * row_mm}, chart_.x_title, Align::centre);
  }

  void add_series(int index) {
    constexpr double aside_mm = 0.7, dot_mm = 1.8, stroke_mm = 0.5, thin_mm = 0.3;
    const Chart::Series& series = chart_.series[index];
    const Paint paint = paint_of(index);
    // Series with ranges stand a little apart, so that each range shows.
    const bool ranged =
        !crowded() && std::ranges::any_of(series.points, [](const auto& each) { return each.high.has_value(); });
    const PlanPoint aside{ranged ? (index - (chart_.series.size() - 1) / 2.0) * aside_mm : 0, 0};
    std::vector<PlanPoint> way;
    for (const auto& [x, y, low, high] : series.points) {
      way.push_back(on_paper(x, y) + aside);
      if (ranged && low && high)
        add(Form::stroke, paint, {on_paper(x, *low) + aside, on_paper(x, *high) + aside}, thin_mm);
      if (series.dotted) add(Form::dot, paint, {way.back()}, crowded() ? dot_mm / 2 : dot_mm);
    }
    if (series.joined && way.size() > 1) add(Form::stroke, paint, way, crowded() ? thin_mm : stroke_mm);
  }

  const Chart& chart_;
  const Palette& colours_;
  Sheet sheet_;
  Bounds frame_;
  Axis x_;
  Axis y_;
};

}  // namespace

Sheet sheet_of(const Chart& chart, double width_mm, double height_mm, bool dark) {
  return ChartMaker(chart, width_mm, height_mm, dark).make();
}

}  // namespace rootecho::report
