#include "ui/lines/overview.hpp"

#include <algorithm>
#include <cmath>

namespace rootecho::ui {

void draw_overview(const ImRect& area, const Scene& scene, const Findings* findings, RadargramView& picture) {
  constexpr float least_window_width = 10;
  const float points_per_column = area.GetWidth() / scene.shape->traces;
  const auto screen_x = [&](double column) -> float { return area.Min.x + (column + 0.5) * points_per_column; };
  const Gesture touch = gesture("Overview", {area.Min.x, area.Max.y - touch_size, area.Max.x, area.Max.y});
  if (touch.tapped || touch.dragging) picture.centre_on((touch.pointer.x - area.Min.x) / points_per_column);

  const ImRect bar = inset(area, 0, gap);
  fill(bar, theme().raised, 4);
  float last_x = 0;
  for (const Target& target : findings != nullptr ? std::span(findings->targets) : std::span<const Target>()) {
    const float x = std::round(screen_x(scene.shape->axes.column_of(target.apex.trace)));
    if (std::abs(x - last_x) < 2 || target.review == Review::rejected) continue;
    fill({x, bar.Min.y + 4, x + 1, bar.Max.y - 4}, theme().warning);
    last_x = x;
  }
  ImRect window(screen_x(scene.sight.left), bar.Min.y - 2, screen_x(scene.sight.right), bar.Max.y + 2);
  window.Expand(ImVec2(std::max(0.0F, least_window_width - window.GetWidth()) / 2, 0));
  fill(window, faded(theme().accent, 0.18F), 5);
  outline(window, theme().accent, 5, 1.5F);
}

void paint_marks(const Scene& scene, std::span<const int> marks) {
  constexpr float size = 5;
  const Clip clip(scene.area);
  float last_x = -size;
  for (const int trace : marks) {
    const ImVec2 top(scene.screen_x(scene.shape->axes.column_of(trace)), scene.area.Min.y);
    if (top.x < scene.area.Min.x || top.x > scene.area.Max.x || std::abs(top.x - last_x) < size) continue;
    canvas().AddTriangleFilled(top - ImVec2(size, 0), top + ImVec2(size, 0), top + ImVec2(0, 2 * size), ink::confirmed);
    last_x = top.x;
  }
}

}  // namespace rootecho::ui
