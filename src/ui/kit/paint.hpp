#pragma once

#include <string_view>

#include <imgui.h>
#include <imgui_internal.h>

#include "ui/kit/theme.hpp"

/// Drawing at given places, outside the flow of widgets.
namespace rootecho::ui {

struct Type {
  float size = body_type;
  /// 0 is the theme's text colour.
  ImU32 colour = 0;
  bool bold = false;
};

[[nodiscard]] inline Type caption() { return {small_type, theme().muted}; }

/// Where text sits in a rectangle, or about a point.
namespace align {
inline constexpr ImVec2 left{0, 0.5F};
inline constexpr ImVec2 centre{0.5F, 0.5F};
inline constexpr ImVec2 right{1, 0.5F};
inline constexpr ImVec2 top_left{0, 0};
inline constexpr ImVec2 top{0.5F, 0};
inline constexpr ImVec2 bottom{0.5F, 1};
}  // namespace align

[[nodiscard]] inline ImDrawList& canvas() { return *ImGui::GetWindowDrawList(); }

[[nodiscard]] ImVec2 measure(std::string_view words, const Type& type = {});
/// How many bytes of `words` go on a line of this width, broken between words; at least one character.
[[nodiscard]] std::size_t fitting_length(std::string_view words, const Type& type, float width);
void paint_text(ImVec2 anchor, std::string_view words, const Type& type = {}, ImVec2 alignment = align::top_left);
/// One line, cut short with an ellipsis where it does not fit.
void paint_text(const ImRect& area, std::string_view words, const Type& type = {}, ImVec2 alignment = align::left);
void paint_icon(ImVec2 centre, std::string_view icon, ImU32 colour, float size = 20);
void fill(const ImRect& area, ImU32 colour, float radius = 0);
void outline(const ImRect& area, ImU32 colour, float radius = 0, float thickness = 1);
/// Words on a plate of their own, legible over any picture. Returns the plate.
ImRect paint_tag(ImVec2 anchor, std::string_view words, ImVec2 alignment = align::centre, ImU32 plate = 0,
                 ImU32 ink = 0);

/// Each takes a strip off `area` and returns it.
ImRect cut_left(ImRect& area, float width);
ImRect cut_right(ImRect& area, float width);
ImRect cut_top(ImRect& area, float height);
ImRect cut_bottom(ImRect& area, float height);
[[nodiscard]] ImRect inset(ImRect area, float across, float down);

/// Confines painting and touches while it lives.
class Clip {
 public:
  explicit Clip(const ImRect& area) { ImGui::PushClipRect(area.Min, area.Max, true); }
  Clip(const Clip&) = delete;
  Clip& operator=(const Clip&) = delete;
  ~Clip() { ImGui::PopClipRect(); }
};

}  // namespace rootecho::ui
