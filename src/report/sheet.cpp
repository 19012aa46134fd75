#include "report/sheet.hpp"

#include <algorithm>

#include "radargram/text.hpp"
#include "report/drawings.hpp"

namespace rootecho::report {
namespace {

constexpr double mm_per_m = 1000;
constexpr double width_mm = 180;
constexpr double margin_mm = 4;
constexpr double frame_top_mm = 12;
constexpr double frame_width_mm = width_mm - 2 * margin_mm;
constexpr double tallest_frame_mm = 172;
constexpr double row_mm = 4.8;

/// The first of the scales on a draughtsman's rule at which the drawing fits.
double fitting_scale(PlanPoint size, Units units) {
  const double least = mm_per_m * std::max(size.x_m / frame_width_mm, size.y_m / tallest_frame_mm);
  if (units != Units::metric) {
    // An inch to a foot is 1:12.
    for (const double scale : {6, 8, 12, 16, 24, 32, 48, 64, 96, 120, 192, 240, 360, 480, 600, 720, 1200}) {
      if (scale >= least && scale < 2 * least) return scale;
    }
  }
  const double power = std::pow(10, std::floor(std::log10(least)));
  for (const double factor : {1.0, 1.25, 1.5, 2.0, 2.5, 3.0, 4.0, 5.0, 6.0, 7.5}) {
    if (factor * power >= least) return factor * power;
  }
  return 10 * power;
}

class SheetMaker {
 public:
  SheetMaker(const Drawing& drawing, Units units)
      : sheet_{drawing.title, width_mm, 0, fitting_scale(drawing.bounds.size(), units)}, bounds_(drawing.bounds) {}

  [[nodiscard]] Sheet make(Drawing drawing, Units units) && {
    constexpr double title_mm = 4.5;
    for (Shape& shape : drawing.shapes) add_to_scale(std::move(shape));
    add_words({margin_mm, frame_top_mm / 2}, drawing.title).size_mm = title_mm;
    const double below_mm = on_paper(bounds_.low).y_m + 1.5 * row_mm;
    add_scale_bar({margin_mm, below_mm}, units);
    if (drawing.north_deg) add_north({width_mm - 2 * margin_mm, below_mm + row_mm / 2}, *drawing.north_deg);
    double y_mm = add_legend(drawing, below_mm + 2 * row_mm);
    for (const std::string& limit : drawing.limits) add_words({margin_mm, y_mm += row_mm}, limit);
    sheet_.height_mm = std::ceil(y_mm + margin_mm);
    return std::move(sheet_);
  }

 private:
  [[nodiscard]] double on_paper(double ground_m) const { return ground_m * mm_per_m / sheet_.scale; }
  [[nodiscard]] PlanPoint on_paper(PlanPoint point) const {
    return {width_mm / 2 + on_paper(point.x_m - bounds_.centre().x_m),
            frame_top_mm + on_paper(bounds_.high.y_m - point.y_m)};
  }
  Shape& add_words(PlanPoint at, std::string words, Align align = Align::left) {
    return sheet_.shapes.emplace_back(label(Layer::sheet, ink_, at, std::move(words), align));
  }

  /// Only a backdrop can be larger than the frame; what lies outside is painted over.
  void add_to_scale(Shape shape) {
    for (PlanPoint& point : shape.points) point = on_paper(point);
    shape.size_mm = std::max(shape.size_mm, on_paper(shape.size_m));
    const bool overhangs = shape.layer == Layer::backdrop;
    sheet_.shapes.push_back(std::move(shape));
    if (!overhangs) return;
    const auto [left, bottom] = on_paper(bounds_.low);
    const auto [right, top] = on_paper(bounds_.high);
    constexpr double past_the_foot_mm = 300;
    for (const Bounds& border :
         {Bounds{{0, 0}, {width_mm, top}}, Bounds{{0, bottom}, {width_mm, past_the_foot_mm}},
          Bounds{{0, 0}, {left, past_the_foot_mm}}, Bounds{{right, 0}, {width_mm, past_the_foot_mm}}}) {
      sheet_.shapes.push_back(rectangle(Layer::sheet, palette(false).surveyed, border));
    }
  }

  void add_scale_bar(PlanPoint left, Units units) {
    constexpr double longest_mm = 60, tick_mm = 1.5;
    const ScaleBar bar = scale_bar(longest_mm * sheet_.scale / mm_per_m, units);
    const PlanPoint right = left + PlanPoint{on_paper(bar.length_m), 0}, tick{0, tick_mm};
    sheet_.shapes.push_back(
        {Form::stroke, Layer::sheet, ink_, {left - tick, left, right, right - tick}, 2 * hairline_mm});
    add_words(right + PlanPoint{2, -tick_mm / 2},
              text("{} – Scale 1:{:g} when printed {} wide", bar.words, sheet_.scale,
                   length_text(width_mm / mm_per_m, short_unit(units))));
  }

  void add_north(PlanPoint centre, double north_deg) {
    constexpr double arrow_mm = 3.5;
    const PlanPoint ahead = PlanPoint{towards(north_deg).x_m, -towards(north_deg).y_m} * arrow_mm;
    const PlanPoint aside = left_of(ahead) * 0.5;
    sheet_.shapes.push_back({Form::area,
                             Layer::sheet,
                             ink_,
                             {centre + ahead, centre - ahead + aside, centre - ahead * 0.5, centre - ahead - aside}});
    add_words(centre + ahead * 1.6, "N", Align::centre);
  }

  /// Gives the height at which it ends.
  double add_legend(const Drawing& drawing, double top_mm) {
    constexpr int columns = 4;
    constexpr double key_mm = 5, dot_mm = 2.6;
    add_words({margin_mm, top_mm}, drawing.legend_title);
    const int rows = (static_cast<int>(drawing.legend.size()) + columns - 1) / columns;
    for (int index = 0; index < std::ssize(drawing.legend); ++index) {
      const auto& [form, paint, words] = drawing.legend[index];
      const int column = index / rows, row = index % rows;
      const PlanPoint left{margin_mm + column * frame_width_mm / columns, top_mm + (row + 1) * row_mm};
      const PlanPoint right = left + PlanPoint{key_mm, 0}, half{0, dot_mm / 2};
      sheet_.shapes.push_back(form == Form::area ? rectangle(Layer::sheet, paint, {left - half, right + half})
                              : form == Form::dot
                                  ? Shape{form, Layer::sheet, paint, {between(left, right, 0.5)}, dot_mm}
                                  : Shape{form, Layer::sheet, paint, {left, right}, 1});
      add_words(right + PlanPoint{2, 0}, words);
    }
    return top_mm + (rows + 0.5) * row_mm;
  }

  Sheet sheet_;
  Bounds bounds_;
  Paint ink_ = palette(false).ink;
};

}  // namespace

Sheet sheet_of(Drawing drawing, Units units) {
  SheetMaker maker(drawing, units);
  return std::move(maker).make(std::move(drawing), units);
}

}  // namespace rootecho::report
