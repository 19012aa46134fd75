#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/layout.hpp"

namespace rootecho::ui {

/// Round numbers between two ends, given in either order.
[[nodiscard]] std::vector<double> ticks(double from, double to, double most);
/// With the figures that tell it from its neighbours.
[[nodiscard]] std::string tick_text(double value);

struct Axis {
  /// With the unit: "Depth (m)".
  std::string title;
  /// At the left or the bottom; an axis that runs down has `from` above `to`. Equal ends fit the data.
  double from = 0;
  double to = 0;
};

/// Axes on the screen, for painting in their units.
struct Chart {
  ImRect area;
  Axis x;
  Axis y;

  [[nodiscard]] ImVec2 to_screen(double x_value, double y_value) const;
  [[nodiscard]] double x_at(float screen_x) const;
  [[nodiscard]] double y_at(float screen_y) const;
};

/// Paints the grid, ticks and titles inside `area`.
Chart draw_chart(ImRect area, Axis x, Axis y);

enum class Mark { line, filled, dots };

struct Series {
  /// For the legend; may be empty.
  std::string name;
  std::vector<double> x;
  std::vector<double> y;
  /// 0 is the accent.
  ImU32 colour = 0;
  Mark mark = Mark::line;
};

/// A chart in the flow.
Chart plot(std::string_view label, float height, const std::vector<Series>& series, Axis x, Axis y);

}  // namespace rootecho::ui
