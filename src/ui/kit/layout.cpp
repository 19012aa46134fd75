#include "ui/kit/layout.hpp"

#include <algorithm>
#include <cmath>

#include "ui/platform/controls.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

/// One window at a time is dragged, or still gliding.
struct Scrolling {
  ImGuiID window = 0;
  bool dragging = false;
  float points_per_s = 0;
} scrolling;

ImGuiID pointer_holder = 0;

float dragged_distance(const ImGuiWindow& window) {
  const ImGuiIO& io = ImGui::GetIO();
  if (ImGui::IsMouseClicked(0) && GImGui->HoveredWindow == &window) scrolling = {window.ID};
  if (scrolling.window != window.ID) return 0;
  if (!io.MouseDown[0]) {
    constexpr float glide_s = 0.3F, rest_points_per_s = 30, longest_step_s = 0.05F;
    scrolling.points_per_s *= std::exp(-io.DeltaTime / glide_s);
    if (std::abs(scrolling.points_per_s) < rest_points_per_s) scrolling = {};
    page::request_frame();
    return scrolling.points_per_s * std::min(io.DeltaTime, longest_step_s);
  }
  if (scrolling.dragging) {
    scrolling.points_per_s = std::lerp(scrolling.points_per_s, -io.MouseDelta.y / io.DeltaTime, 0.5F);
    return -io.MouseDelta.y;
  }
  const ImVec2 drag = ImGui::GetMouseDragDelta(0, gap);
  const bool held = GImGui->ActiveId != 0 && GImGui->ActiveId == pointer_holder;
  if (held || std::abs(drag.y) <= std::abs(drag.x)) return 0;
  scrolling.dragging = true;
  ImGui::ClearActiveID();
  return -drag.y;
}

void begin_scrolling() {
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  if (window.ScrollMax.y <= 0) return;
  const float distance = dragged_distance(window) + controls::take_scroll(window.Rect());
  if (distance != 0) ImGui::SetScrollY(std::clamp(window.Scroll.y + distance, 0.0F, window.ScrollMax.y));
}

void paint_scroll_mark() {
  const ImGuiWindow& window = *ImGui::GetCurrentWindow();
  if (window.ScrollMax.y <= 0) return;
  const ImRect track = inset(window.Rect(), 3, 4);
  const float length = std::max(24.0F, track.GetHeight() * window.Size.y / (window.Size.y + window.ScrollMax.y));
  const float top = track.Min.y + (track.GetHeight() - length) * window.Scroll.y / window.ScrollMax.y;
  fill({track.Max.x - 3, top, track.Max.x, top + length}, faded(theme().muted, 0.45F), 2);
}

}  // namespace

ImRect available() {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  return {corner, corner + ImGui::GetContentRegionAvail()};
}

float share(int count) { return std::floor((available().GetWidth() - gap * (count - 1)) / count); }

ImRect reserve(float height, float width) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 size(width < 0 ? available().GetWidth() : width, height);
  ImGui::Dummy(size);
  return {corner, corner + size};
}

void space(float height) { reserve(std::max(0.0F, height - gap), 0); }

void divider() { fill(inset(reserve(gap + 1), 0, gap / 2), theme().line); }

void rows_in_sight(int count, float row_height, const std::function<void(int)>& draw_row) {
  // A few beyond each edge, so that the Tab key can move on to them.
  constexpr int spare_rows = 4;
  const ImRect sight = ImGui::GetCurrentWindow()->ClipRect;
  const float top = available().Min.y;
  const int first = std::clamp(static_cast<int>((sight.Min.y - top) / row_height) - spare_rows, 0, count);
  const int end = std::clamp(static_cast<int>((sight.Max.y - top) / row_height) + spare_rows, first, count);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  reserve(first * row_height, 0);
  for (int row = first; row < end; ++row) draw_row(row);
  reserve((count - end) * row_height, 0);
  ImGui::PopStyleVar();
}

void hold_pointer() { pointer_holder = GImGui->ActiveId; }

bool is_touch() { return ImGui::GetIO().MouseSource == ImGuiMouseSource_TouchScreen; }

Panel::Panel(std::string_view name, const ImRect& area, const PanelStyle& style) : scrolls_(style.scrolls) {
  if (style.colour != 0) fill(area, style.colour);
  place_at(area.Min);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, style.margin);
  ImGui::BeginChild(id_of(name), ImMax(area.GetSize(), ImVec2(1, 1)), ImGuiChildFlags_AlwaysUseWindowPadding,
                    ImGuiWindowFlags_NoScrollbar | (scrolls_ ? 0 : ImGuiWindowFlags_NoScrollWithMouse));
  ImGui::PopStyleVar();
  if (scrolls_) begin_scrolling();
}

Panel::~Panel() {
  if (scrolls_) paint_scroll_mark();
  ImGui::EndChild();
}

Popover::Popover(std::string_view name, bool open_now, float width) {
  const std::string key = "popover " + std::string(name);
  if (open_now) ImGui::OpenPopup(key.c_str());
  if (!ImGui::IsPopupOpen(key.c_str())) return;

  const ImRect anchor = GImGui->LastItemData.Rect;
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  width = std::min(width, screen.x - 2 * gap);
  const float left = std::clamp(anchor.Min.x, gap, screen.x - gap - width);
  const bool upwards = anchor.GetCenter().y > screen.y * 0.6F;
  const float room = (upwards ? anchor.Min.y : screen.y - anchor.Max.y) - 2 * gap;
  ImGui::SetNextWindowPos({left, upwards ? anchor.Min.y - gap / 2 : anchor.Max.y + gap / 2}, ImGuiCond_Always,
                          {0, upwards ? 1.0F : 0.0F});
  ImGui::SetNextWindowSizeConstraints({width, 0}, {width, room});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {padding - 2, padding - 2});
  open_ = ImGui::BeginPopup(key.c_str(), ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoMove);
  ImGui::PopStyleVar();
  if (!open_) return;
  begin_scrolling();
  if (ImGui::IsKeyPressed(ImGuiKey_Escape)) close_popover();
}

Popover::~Popover() {
  if (!open_) return;
  paint_scroll_mark();
  ImGui::EndPopup();
}

void close_popover() { ImGui::CloseCurrentPopup(); }

}  // namespace rootecho::ui
