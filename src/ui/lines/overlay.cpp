#include "ui/lines/overlay.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "radargram/text.hpp"
#include "ui/kit/format.hpp"
#include "ui/lines/review.hpp"
#include "ui/platform/controls.hpp"

namespace rootecho::ui {
namespace {

constexpr float reach = touch_size / 2 + 2;

float distance(ImVec2 first, ImVec2 second) { return std::sqrt(ImLengthSqr(first - second)); }

ImU32 ink_of(const Target& target) {
  if (target.review == Review::rejected) return ink::rejected;
  return target.review == Review::none ? ink::found : ink::confirmed;
}

/// An apex counts as nearer than an arm that passes by it.
const Target* nearest_target(const Scene& scene, const Findings& findings, ImVec2 place) {
  const Target* nearest = nullptr;
  float least = reach;
  for (const Target& target : findings.targets) {
    float away = distance(scene.to_screen(target.apex), place);
    for (std::size_t index = 1; index < target.curve.size(); ++index) {
      const ImVec2 on_arm =
          ImLineClosestPoint(scene.to_screen(target.curve[index - 1]), scene.to_screen(target.curve[index]), place);
      away = std::fmin(away, distance(on_arm, place) + reach / 2);
    }
    if (away >= least) continue;
    least = away;
    nearest = &target;
  }
  return nearest;
}

/// A point on each arm, far enough out for a finger to tell it from the apex, and in sight if one is.
std::vector<GridPoint> arm_handles(const Scene& scene, const Target& target) {
  constexpr float wanted_distance = 2.2F * touch_size;
  const ImVec2 apex = scene.to_screen(target.apex);
  const auto unfitness = [&](GridPoint point) {
    const ImVec2 place = scene.to_screen(point);
    return std::pair(!scene.area.Contains(place), std::abs(distance(place, apex) - wanted_distance));
  };
  std::vector<GridPoint> handles;
  for (const double side : {-1, 1}) {
    auto arm = target.curve |
               std::views::filter([&](GridPoint point) { return (point.trace - target.apex.trace) * side >= 1; });
    if (!arm.empty()) handles.push_back(*std::ranges::min_element(arm, {}, unfitness));
  }
  return handles;
}

void paint_handle(const Scene& scene, std::string_view label, GridPoint point, float radius) {
  const ImVec2 place = scene.to_screen(point), half(touch_size / 2, touch_size / 2);
  canvas().AddCircleFilled(place, radius + 1.5F, faded(ink::shadow, 0.6F));
  canvas().AddCircleFilled(place, radius, IM_COL32_WHITE);
  canvas().AddCircleFilled(place, radius - 2.5F, ink::selected);
  controls::publish(id_of(label), {place - half, place + half}, {controls::Role::picture, std::string(label)});
}

/// While a handle is held: t² = t0² + k (x - x0)² through the arm's point. The engine's own curve replaces it.
Target sketch_of(const Scene& scene, const PlacedCurve& curve) {
  constexpr int half_points = 24;
  constexpr double past_the_handle = 1.5;
  const double zero = scene.shape->axes.in_file(0, scene.row_at_time(0)).sample;
  const double apex_time = curve.apex.sample - zero, arm_time = curve.arm->sample - zero;
  Target sketch{.apex = curve.apex};
  for (int index = -half_points; index <= half_points; ++index) {
    const double out = past_the_handle * index / half_points;
    const double squared = std::lerp(apex_time * apex_time, arm_time * arm_time, out * out);
    sketch.curve.push_back(
        {std::lerp(curve.apex.trace, curve.arm->trace, out), zero + std::sqrt(std::max(0.0, squared))});
  }
  return sketch;
}

std::string tag_of(const Target& target, std::optional<Units> with_depth) {
  std::string words = text("{}{}", target.id, is_doubtful(target) ? "?" : "");
  if (target.review == Review::rejected) words += " ×";
  if (with_depth && target.depth_m.value) words += " · " + estimate_text(target.depth_m, short_unit(*with_depth));
  return words;
}

/// The middle of a tag over the apex, or else under it or further up; empty in a crowd.
std::optional<ImVec2> room_for_tag(const Scene& scene, ImVec2 apex, std::string_view words,
                                   std::span<const ImRect> taken) {
  constexpr float lift = 24;
  const ImVec2 half_size(measure(words, caption()).x / 2 + gap, lift / 2 - 1);
  for (const float lifts : {1, -1, 2}) {
    const ImVec2 middle = apex - ImVec2(0, lifts * lift);
    const ImRect tag(middle - half_size, middle + half_size);
    const bool is_clear = std::ranges::none_of(taken, [&](const ImRect& other) { return other.Overlaps(tag); });
    if (is_clear && tag.Min.y >= scene.area.Min.y) return middle;
  }
  return {};
}

}  // namespace

void paint_targets(const Scene& scene, const Findings& findings, const Target* selected,
                   std::optional<Units> with_depths) {
  // Zoomed far out, a hyperbola is too narrow to draw and a dot will do.
  constexpr float narrowest_curve = 10;
  const Clip clip(scene.area);
  std::vector<const Target*> drawn;
  for (const Target& target : findings.targets) {
    const float left = scene.to_screen({target.box.left, 0}).x, right = scene.to_screen({target.box.right, 0}).x;
    const float width = std::abs(right - left);
    if (std::max(left, right) + width < scene.area.Min.x || std::min(left, right) - width > scene.area.Max.x) continue;
    if (&target == selected || (with_depths && target.review == Review::rejected)) continue;
    if (width < narrowest_curve) {
      const ImVec2 apex = scene.to_screen(target.apex);
      fill({apex - ImVec2(2, 2), apex + ImVec2(2, 2)}, ink_of(target));
      continue;
    }
    paint_curve(scene, target, ink_of(target), target.review == Review::rejected ? Emphasis::faint : Emphasis::normal);
    drawn.push_back(&target);
  }
  if (selected != nullptr) {
    paint_curve(scene, *selected, ink::selected, Emphasis::strong);
    drawn.push_back(selected);
  }

  std::vector<ImRect> taken;
  // The selected target's tag first, so that it is never the one left out.
  std::ranges::stable_partition(drawn, [&](const Target* target) { return target == selected; });
  for (const Target* target : drawn) {
    const std::string words = tag_of(*target, with_depths);
    const auto anchor = room_for_tag(scene, scene.to_screen(target->apex), words, taken);
    if (!anchor) continue;
    const ImU32 colour = target == selected ? ink::selected : ink_of(*target);
    const bool hollow = target != selected && (is_doubtful(*target) || target->review == Review::rejected);
    taken.push_back(paint_tag(*anchor, words, align::centre, hollow ? faded(ink::shadow, 0.85F) : colour,
                              hollow ? colour : ink::shadow));
  }
}

void TargetOverlay::draw(App& app, const Scene& scene) {
  const Findings* findings = app.findings();
  const Target* selected = app.selected_target();
  if (findings == nullptr || !app.place.show_targets) {
    drag_.reset();
    return;
  }
  if (drag_ && (drag_->released ? !app.analysis.status(app.place.line_id).stale : selected == nullptr)) drag_.reset();
  paint_targets(scene, *findings, selected);

  const Clip clip(scene.area);
  if (selected != nullptr && !adding) follow_drag(app, scene, *selected);
  if (drag_ && drag_->moved) {
    paint_curve(scene, sketch_of(scene, drag_->curve), IM_COL32_WHITE, Emphasis::strong);
    paint_handle(scene, "Held handle", drag_->by_apex ? drag_->curve.apex : *drag_->curve.arm, 9);
  }
  if (adding) {
    paint_tag({scene.area.GetCenter().x, scene.area.Min.y + padding}, "Tap the top of a hyperbola", align::top,
              ink::selected, ink::shadow);
  }
  follow_tap(app, scene);
}

void TargetOverlay::follow_drag(App& app, const Scene& scene, const Target& selected) {
  const Gesture& gesture = scene.gesture;
  const std::vector<GridPoint> arms = arm_handles(scene, selected);
  if (arms.empty()) return;
  for (const GridPoint arm : arms) {
    paint_handle(scene, arm.trace < selected.apex.trace ? "Left arm handle" : "Right arm handle", arm, 7);
  }
  paint_handle(scene, "Apex handle", selected.apex, 9);

  if (gesture.began) {
    const auto away = [&](GridPoint point) { return distance(scene.to_screen(point), gesture.start); };
    const GridPoint arm = *std::ranges::min_element(arms, {}, away);
    const PlacedCurve curve{selected.apex, arm};
    if (std::min(away(arm), away(selected.apex)) < reach) drag_ = {away(selected.apex) <= away(arm), curve, curve};
  }
  if (!holds_handle()) return;
  if (gesture.dragging) {
    const auto dragged = [&](GridPoint point) {
      return scene.to_grid(
          ImClamp(scene.to_screen(point) + gesture.pointer - gesture.start, scene.area.Min, scene.area.Max));
    };
    const PlacedCurve& start = drag_->start;
    GridPoint apex = start.apex, arm = dragged(*start.arm);
    if (drag_->by_apex) {
      apex = dragged(start.apex);
      arm = {start.arm->trace + apex.trace - start.apex.trace, start.arm->sample + apex.sample - start.apex.sample};
    }
    // An arm lies beside its apex and below it.
    arm = {apex.trace + std::copysign(std::max(1.0, std::abs(arm.trace - apex.trace)), arm.trace - apex.trace),
           std::max(arm.sample, apex.sample + 1)};
    drag_->curve = {apex, arm};
    drag_->moved = true;
  }
  if (!gesture.ended) return;
  drag_->released = true;
  if (!drag_->moved) return;
  // Moving the apex says nothing about the opening, which stays the line's unless an arm has been set.
  const TargetEdit* edit = edit_of(app, selected);
  const bool keeps_arm = !drag_->by_apex || (edit != nullptr && edit->curve && edit->curve->arm);
  move_target(app, selected, keeps_arm ? drag_->curve : PlacedCurve{drag_->curve.apex});
}

void TargetOverlay::follow_tap(App& app, const Scene& scene) {
  const Gesture& gesture = scene.gesture;
  if ((gesture.long_pressed && !holds_handle()) || (gesture.tapped && adding)) {
    adding = false;
    add_target(app, scene.to_grid(gesture.pointer));
  } else if (gesture.tapped) {
    const Target* tapped = nearest_target(scene, *app.findings(), gesture.pointer);
    app.place.selected = tapped != nullptr ? std::optional(tapped->apex) : std::nullopt;
    if (tapped != nullptr) app.place.tab = "Targets";
  }
}

}  // namespace rootecho::ui
