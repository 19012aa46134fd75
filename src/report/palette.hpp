#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/drawing.hpp"

namespace rootecho::report {

struct Palette {
  Paint ink;
  Paint faint;
  Paint surveyed;
  Paint unsurveyed;
  Paint hatching;
  Paint trunk;
  Paint protection;
  Paint service;
  Paint reinforcement;
  Paint trench;
};

[[nodiscard]] const Palette& palette(bool dark);

/// From dark at 0 to bright at 1.
[[nodiscard]] inline Paint ramp(double share) { return paint_at(ColourMap::viridis, share); }

/// Values sorted into a few classes of round width, each with its colour.
class ColourClasses {
 public:
  /// `unit` is what one `unit_name` amounts to in the values' own units.
  ColourClasses(std::vector<double> values, double unit, std::string unit_name, bool bright_first);

  /// Grey for an unknown value.
  [[nodiscard]] Paint paint(std::optional<double> value) const;
  [[nodiscard]] std::vector<LegendEntry> legend(Form form) const;

 private:
  [[nodiscard]] Paint paint_of_class(int index) const;

  double unit_;
  std::string unit_name_;
  bool bright_first_;
  double width_ = 1;
  int first_ = 0;
  int count_ = 0;
};

inline constexpr Paint unknown_paint{150, 150, 150};

}  // namespace rootecho::report
