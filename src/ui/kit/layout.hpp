#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "ui/kit/paint.hpp"

/// Widgets stack downwards in a Panel; `same_line` puts the next beside the last.
namespace rootecho::ui {

/// As a width: all that is left of the row.
inline constexpr float full_width = -1;

/// What is left of the current panel.
[[nodiscard]] ImRect available();
/// The width of each of `count` widgets that share what is left of the row.
[[nodiscard]] float share(int count);
/// Takes room in the flow, for painting or a picture.
ImRect reserve(float height, float width = full_width);
/// Puts the next widget at a given corner.
inline void place_at(ImVec2 corner) { ImGui::SetCursorScreenPos(corner); }
inline void same_line(float spacing = gap) { ImGui::SameLine(0, spacing); }
void space(float height = gap);
void divider();
/// Lays out a long list of equal rows, drawing only those that are in or near sight.
void rows_in_sight(int count, float row_height, const std::function<void(int)>& draw_row);

/// Keeps a panel from scrolling while the active widget is dragged.
void hold_pointer();
[[nodiscard]] bool is_touch();

struct PanelStyle {
  /// 0 is see-through.
  ImU32 colour = 0;
  ImVec2 margin{padding, padding};
  bool scrolls = true;
};

/// A rectangle that holds the widgets made while it lives, and scrolls by touch or wheel.
class Panel {
 public:
  Panel(std::string_view name, const ImRect& area, const PanelStyle& style = {});
  Panel(const Panel&) = delete;
  Panel& operator=(const Panel&) = delete;
  ~Panel();

 private:
  bool scrolls_;
};

/// The style of a panel that holds one row of buttons, `bar_height` high.
[[nodiscard]] inline PanelStyle toolbar() { return {0, {gap, (bar_height - touch_size) / 2}, false}; }

/// A menu under the last widget: `if (const Popover menu{"Export", button("Export")}) { ... }`
class Popover {
 public:
  Popover(std::string_view name, bool open_now, float width = 300);
  Popover(const Popover&) = delete;
  Popover& operator=(const Popover&) = delete;
  ~Popover();
  explicit operator bool() const { return open_; }

 private:
  bool open_ = false;
};

/// From inside a popover; does nothing elsewhere.
void close_popover();

/// Tells apart widgets with the same label, such as those of a list's rows.
class Scope {
 public:
  explicit Scope(int number) { ImGui::PushID(number); }
  explicit Scope(std::string_view name) { ImGui::PushID(std::string(name).c_str()); }
  Scope(const Scope&) = delete;
  Scope& operator=(const Scope&) = delete;
  ~Scope() { ImGui::PopID(); }
};

[[nodiscard]] inline ImGuiID id_of(std::string_view label) { return ImGui::GetID(std::string(label).c_str()); }

}  // namespace rootecho::ui
