#pragma once

#include <imgui_internal.h>

#include "project/plan.hpp"
#include "ui/kit/gesture.hpp"

namespace rootecho::ui {

/// Looks at a drawing from straight above, or from any side without perspective.
class Camera {
 public:
  /// Every frame. Until the user moves it, it keeps the whole drawing in sight.
  void frame(const ImRect& area, const Bounds& whole);
  /// Pans and zooms; a drag orbits instead while it is tilted.
  void follow(const Gesture& gesture);
  void show_all() { moved_ = false; }
  /// Keeps the view still during a drag, even if the drawing grows.
  void hold(bool held) { held_ = held; }
  void tilt(bool tilted);

  [[nodiscard]] bool tilted() const { return pitch_rad_ > 0; }
  [[nodiscard]] const ImRect& area() const { return area_; }
  [[nodiscard]] float pixels_per_m() const { return static_cast<float>(pixels_per_m_); }
  [[nodiscard]] ImVec2 to_screen(PlanPoint point, double depth_m = 0) const;
  /// The place on the surface.
  [[nodiscard]] PlanPoint to_plan(ImVec2 place) const;

 private:
  ImRect area_;
  PlanPoint centre_;
  double pixels_per_m_ = 1;
  /// The bearing that points up the screen, and the angle from straight down.
  double yaw_deg_ = 0;
  double pitch_rad_ = 0;
  bool moved_ = false;
  bool held_ = false;
};

}  // namespace rootecho::ui
