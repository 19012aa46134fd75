#include "ui/map/camera.hpp"

#include <algorithm>

namespace rootecho::ui {

void Camera::frame(const ImRect& area, const Bounds& whole) {
  area_ = area;
  if (moved_ || held_) return;
  centre_ = whole.centre();
  pixels_per_m_ = std::min(area.GetWidth() / whole.size().x_m, area.GetHeight() / whole.size().y_m);
}

void Camera::follow(const Gesture& gesture) {
  constexpr double degrees_per_pixel = 0.4, least_pitch_rad = 0.05, most_pitch_rad = 1.5;
  constexpr double least_pixels_per_m = 0.01, most_pixels_per_m = 20'000;
  if (gesture.pan == ImVec2() && gesture.zoom == 1) return;
  if (tilted() && gesture.dragging) {
    yaw_deg_ -= gesture.pan.x * degrees_per_pixel;
    pitch_rad_ = std::clamp(pitch_rad_ - gesture.pan.y * degrees_per_pixel * radians_per_degree, least_pitch_rad,
                            most_pitch_rad);
    return;
  }
  moved_ = true;
  const PlanPoint held = to_plan(gesture.pointer - gesture.pan);
  pixels_per_m_ = std::clamp(pixels_per_m_ * gesture.zoom, least_pixels_per_m, most_pixels_per_m);
  centre_ = centre_ + held - to_plan(gesture.pointer);
}

void Camera::tilt(bool tilted) {
  constexpr double first_pitch_rad = 1.05, first_yaw_deg = 20;
  pitch_rad_ = tilted ? first_pitch_rad : 0;
  yaw_deg_ = tilted ? first_yaw_deg : 0;
}

ImVec2 Camera::to_screen(PlanPoint point, double depth_m) const {
  const PlanPoint ahead = towards(yaw_deg_), step = point - centre_;
  const double up_m = dot(step, ahead) * std::cos(pitch_rad_) - depth_m * std::sin(pitch_rad_);
  return area_.GetCenter() + ImVec2(cross(step, ahead) * pixels_per_m_, -up_m * pixels_per_m_);
}

PlanPoint Camera::to_plan(ImVec2 place) const {
  const PlanPoint ahead = towards(yaw_deg_);
  const ImVec2 step = place - area_.GetCenter();
  return centre_ - (left_of(ahead) * step.x + ahead * (step.y / std::cos(pitch_rad_))) * (1 / pixels_per_m_);
}

}  // namespace rootecho::ui
