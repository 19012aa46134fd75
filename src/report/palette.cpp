#include "report/palette.hpp"

#include <algorithm>

#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::report {

const Palette& palette(bool dark) {
  static const Palette on_paper{.ink = {28, 32, 36},
                                .faint = {150, 158, 166},
                                .surveyed = {255, 255, 255},
                                .unsurveyed = {229, 231, 234},
                                .hatching = {200, 204, 210},
                                .trunk = {122, 84, 48},
                                .protection = {0, 114, 178},
                                .service = {204, 60, 160},
                                .reinforcement = {96, 110, 128},
                                .trench = {213, 94, 0}};
  static const Palette at_night{.ink = {232, 235, 238},
                                .faint = {112, 122, 132},
                                .surveyed = {52, 58, 64},
                                .unsurveyed = {20, 23, 26},
                                .hatching = {40, 44, 49},
                                .trunk = {176, 128, 82},
                                .protection = {86, 180, 233},
                                .service = {236, 112, 200},
                                .reinforcement = {160, 176, 196},
                                .trench = {245, 140, 50}};
  return dark ? at_night : on_paper;
}

ColourClasses::ColourClasses(std::vector<double> values, double unit, std::string unit_name, bool bright_first)
    : unit_(unit), unit_name_(std::move(unit_name)), bright_first_(bright_first) {
  if (values.empty()) return;
  // The last class is open, so that one outlier does not squeeze the others into one colour.
  constexpr double covered_share = 0.97, fewest_classes = 4, least_span_share = 0.25, least_span = 0.01;
  const double low = std::max(0.0, std::ranges::min(values) / unit);
  const double high = std::max(low, quantile(std::move(values), covered_share) / unit);
  width_ = round_step(std::max({high - low, least_span_share * high, least_span}) / fewest_classes);
  first_ = static_cast<int>(low / width_);
  count_ = std::max(2, static_cast<int>(high / width_) - first_ + 1);
}

Paint ColourClasses::paint_of_class(int index) const {
  const double share = index / (count_ - 1.0);
  // The darkest colours would vanish on the dark theme's ground.
  constexpr double darkest = 0.2;
  return ramp(std::lerp(darkest, 1, bright_first_ ? 1 - share : share));
}

Paint ColourClasses::paint(std::optional<double> value) const {
  if (!value || count_ == 0) return unknown_paint;
  return paint_of_class(static_cast<int>(std::clamp(*value / unit_ / width_ - first_, 0.0, count_ - 1.0)));
}

std::vector<LegendEntry> ColourClasses::legend(Form form) const {
  std::vector<LegendEntry> entries;
  for (int index = 0; index < count_; ++index) {
    const double from = (first_ + index) * width_;
    entries.push_back({form, paint_of_class(index),
                       index + 1 == count_        ? text("{:g} {} or more", from, unit_name_)
                       : index == 0 && first_ > 0 ? text("under {:g} {}", from + width_, unit_name_)
                                                  : text("{:g}–{:g} {}", from, from + width_, unit_name_)});
  }
  return entries;
}

}  // namespace rootecho::report
