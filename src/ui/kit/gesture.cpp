#include "ui/kit/gesture.hpp"

#include <cmath>
#include <utility>

#include "ui/platform/controls.hpp"
#include "ui/platform/page.hpp"
#include "ui/platform/window.hpp"

namespace rootecho::ui {
namespace {

constexpr float long_press_s = 0.55F;
constexpr float tap_slack = 7;

struct Pinch {
  ImVec2 middle;
  ImVec2 spread;
};

/// There is one touch at a time, whatever the number of pictures.
struct Touch {
  ImGuiID picture = 0;
  bool moved = false;
  bool long_pressed = false;
  /// The finger that is left after a pinch neither taps nor drags.
  bool pinched = false;
  std::optional<Pinch> pinch;
} touch;

/// Fingers that are nearly level say little about the other axis.
float axis_growth(float before, float now, float distance) {
  constexpr float least_share = 0.4F;
  return std::min(before, now) > least_share * distance ? now / before : 1;
}

void follow_pinch(Gesture& result, ImVec2 first, ImVec2 second) {
  const Pinch now{(first + second) / 2, {std::abs(first.x - second.x), std::abs(first.y - second.y)}};
  const Pinch before = std::exchange(touch.pinch, now).value_or(now);
  const float distance = std::max(1.0F, std::hypot(now.spread.x, now.spread.y));
  touch.pinched = true;
  result.pointer = now.middle;
  result.pan = now.middle - before.middle;
  result.zoom = distance / std::max(1.0F, std::hypot(before.spread.x, before.spread.y));
  result.stretch = {axis_growth(before.spread.x, now.spread.x, distance),
                    axis_growth(before.spread.y, now.spread.y, distance)};
}

void follow_finger(Gesture& result) {
  const ImGuiIO& io = ImGui::GetIO();
  touch.pinch.reset();
  if (touch.pinched) return;
  if (touch.moved || io.MouseDragMaxDistanceSqr[0] > tap_slack * tap_slack) {
    result.pan = std::exchange(touch.moved, true) ? io.MouseDelta : result.pointer - result.start;
    result.dragging = true;
  } else if (io.MouseDownDuration[0] >= long_press_s) {
    result.long_pressed = !std::exchange(touch.long_pressed, true);
  } else if (result.began) {
    page::request_frame(long_press_s + 0.02);
  }
}

void follow_wheel(Gesture& result, ImGuiID id) {
  constexpr float growth_per_notch = 1.2F, points_per_notch = 60;
  const ImGuiIO& io = ImGui::GetIO();
  ImGui::SetKeyOwner(ImGuiKey_MouseWheelY, id);
  result.zoom *= std::pow(growth_per_notch, io.MouseWheel);
  if (io.MouseWheel != 0) result.stretch = {result.zoom, io.KeyAlt ? 1 : result.zoom};
  result.pan.x += io.MouseWheelH * points_per_notch;
}

}  // namespace

Gesture gesture(std::string_view label, const ImRect& area) {
  const ImGuiID id = id_of(label);
  controls::publish(id, area, {controls::Role::picture, std::string(label)});
  bool hovered = false, held = false;
  if (ImGui::ItemAdd(area, id)) ImGui::ButtonBehavior(area, id, &hovered, &held);

  Gesture result{.pointer = ImGui::GetMousePos(), .start = ImGui::GetIO().MouseClickedPos[0]};
  result.hovering = hovered && !is_touch();
  result.began = held && ImGui::IsItemActivated();
  if (result.began) touch = {id};
  if (held) {
    hold_pointer();
    const auto fingers = window::fingers();
    fingers.size() > 1 ? follow_pinch(result, fingers[0], fingers[1]) : follow_finger(result);
  } else if (touch.picture == id) {
    result.ended = true;
    result.tapped = !touch.moved && !touch.pinched && !touch.long_pressed;
    touch = {};
  }
  if (result.hovering) follow_wheel(result, id);
  return result;
}

}  // namespace rootecho::ui
