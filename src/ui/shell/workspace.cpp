#include "ui/shell/workspace.hpp"

#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"

namespace rootecho::ui {
namespace {

constexpr float left_width = 232;
constexpr float side_width = 344;
/// Under these widths the side panel goes underneath, and the left panel replaces the picture.
constexpr float upright_width = 900;
constexpr float phone_width = 600;

void paint_ground(const ImRect& area) {
  fill(inset(area, -1, -1), theme().line);
  fill(area, theme().panel);
}

bool fold_button(const ImRect& room, std::string_view name, std::string_view icon, bool open) {
  place_at(room.GetCenter() - ImVec2(touch_size, touch_size) / 2);
  return icon_button(text("{} {}", open ? "Hide" : "Show", name), icon);
}

}  // namespace

Workspace split_workspace(App& app, std::string_view left_name, std::string_view side_name, LeftPanel left) {
  ImRect area = available();
  Place& place = app.place;
  const float width = area.GetWidth();
  const bool upright = width < upright_width && width < area.GetHeight() * 1.3F;
  const bool left_open = !left_name.empty() && place.left_open.value_or(width >= std::to_underlying(left));
  const bool side_open = !side_name.empty() && place.side_open;

  Workspace layout;
  if (side_open) {
    layout.side = upright ? cut_bottom(area, std::floor(area.GetHeight() * 0.44F))
                          : cut_right(area, std::min(side_width, std::floor(width * 0.42F)));
    paint_ground(*layout.side);
  }
  if (left_open && width >= phone_width) layout.left = cut_left(area, left_width);
  layout.tools = cut_top(area, bar_height);
  // A phone has no room beside the picture, so the panel takes its place.
  if (left_open && width < phone_width) layout.left = cut_left(area, width);
  if (layout.left) paint_ground(*layout.left);
  layout.centre = area;

  constexpr float button_room = touch_size + gap;
  if (!left_name.empty() && fold_button(cut_left(layout.tools, button_room), left_name, "panel-left", left_open)) {
    place.left_open = !left_open;
  }
  const std::string_view side_icon = upright ? "panel-bottom" : "panel-right";
  if (!side_name.empty() && fold_button(cut_right(layout.tools, button_room), side_name, side_icon, side_open)) {
    place.side_open = !side_open;
  }
  return layout;
}

void draw_sought(App& app) {
  Detection detection = app.project().detection;
  if (!choice("Looking for", detection.sought, {"Roots", "Pipes", "Rebar"})) return;
  detection.min_confidence.reset();
  app.edit([&](Project& project) { project.detection = detection; });
}

RadargramStyle radargram_style(const App& app, const Findings* findings) {
  RadargramStyle style{.scales = {app.project().units}, .colours = app.place.colours, .contrast = app.place.contrast};
  if (findings != nullptr) {
    style.scales = {app.project().units, findings->velocity_m_per_ns, findings->antenna_separation_m,
                    findings->time_zero_ns};
  }
  return style;
}

LineRef shown_line(const App& app) {
  LineRef line = line_ref(app.project(), *app.line());
  if (app.place.raw) line.recipe = "none";
  return line;
}

std::string name_of(const Project& project, const Line& line) {
  const bool has_others = line.channel > 0 || std::ranges::any_of(project.lines, [&](const Line& other) {
                            return other.channel > 0 && other.files.main.key == line.files.main.key;
                          });
  const std::string_view name = file_name(line.files.main.path);
  return has_others ? text("{} · channel {}", name, line.channel + 1) : std::string(name);
}

}  // namespace rootecho::ui
