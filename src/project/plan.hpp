#pragma once

#include <cmath>
#include <numbers>
#include <optional>
#include <span>
#include <vector>

#include "project/site.hpp"

/// Geometry on the plan. A PlanPoint also serves as a step between two places.
namespace rootecho {

inline constexpr double radians_per_degree = std::numbers::pi / 180;
inline constexpr double full_turn_deg = 360;

[[nodiscard]] inline PlanPoint operator+(PlanPoint a, PlanPoint b) { return {a.x_m + b.x_m, a.y_m + b.y_m}; }
[[nodiscard]] inline PlanPoint operator-(PlanPoint a, PlanPoint b) { return {a.x_m - b.x_m, a.y_m - b.y_m}; }
[[nodiscard]] inline PlanPoint operator*(PlanPoint a, double factor) { return {a.x_m * factor, a.y_m * factor}; }
[[nodiscard]] inline double dot(PlanPoint a, PlanPoint b) { return a.x_m * b.x_m + a.y_m * b.y_m; }
[[nodiscard]] inline double cross(PlanPoint a, PlanPoint b) { return a.x_m * b.y_m - a.y_m * b.x_m; }
[[nodiscard]] inline double length(PlanPoint step) { return std::sqrt(dot(step, step)); }
[[nodiscard]] inline double distance(PlanPoint a, PlanPoint b) { return length(b - a); }
[[nodiscard]] inline PlanPoint between(PlanPoint a, PlanPoint b, double share) { return a + (b - a) * share; }
[[nodiscard]] inline PlanPoint left_of(PlanPoint step) { return {-step.y_m, step.x_m}; }

/// East for a step of no length.
[[nodiscard]] PlanPoint unit(PlanPoint step);
/// From 0 to pi.
[[nodiscard]] double angle_between(PlanPoint first, PlanPoint second);
/// The unit step at a bearing.
[[nodiscard]] PlanPoint towards(double bearing_deg);
/// From 0 up to 360.
[[nodiscard]] double wrapped_deg(double bearing_deg);
[[nodiscard]] double bearing_deg(PlanPoint step);

/// The share of the way from `start` to `end` at which that segment comes nearest to `point`.
[[nodiscard]] double nearest_share(PlanPoint start, PlanPoint end, PlanPoint point);
/// The share of the way from `start` to `end` at which that segment crosses the other.
[[nodiscard]] std::optional<double> crossing_share(PlanPoint start, PlanPoint end, PlanPoint other_start,
                                                   PlanPoint other_end);

/// Of a closed outline; positive if it runs anticlockwise.
[[nodiscard]] double twice_area(std::span<const PlanPoint> outline);

/// The smallest upright box about some points.
struct Bounds {
  PlanPoint low{HUGE_VAL, HUGE_VAL};
  PlanPoint high{-HUGE_VAL, -HUGE_VAL};

  void add(PlanPoint point, double margin_m = 0);
  [[nodiscard]] bool empty() const { return low.x_m > high.x_m; }
  [[nodiscard]] PlanPoint centre() const { return between(low, high, 0.5); }
  [[nodiscard]] PlanPoint size() const { return high - low; }
};

/// Two or more points, measured along their way. It goes straight on past either end.
class Polyline {
 public:
  explicit Polyline(std::vector<PlanPoint> points);

  [[nodiscard]] const std::vector<PlanPoint>& points() const { return points_; }
  [[nodiscard]] const std::vector<double>& distances_m() const { return distances_m_; }
  [[nodiscard]] double length_m() const { return distances_m_.back(); }
  [[nodiscard]] PlanPoint at(double along_m) const;
  [[nodiscard]] PlanPoint heading_at(double along_m) const;
  /// How far along it comes nearest to a point.
  [[nodiscard]] double nearest_along_m(PlanPoint point) const;
  [[nodiscard]] double distance_to(PlanPoint point) const { return distance(point, at(nearest_along_m(point))); }

 private:
  std::vector<PlanPoint> points_;
  std::vector<double> distances_m_;
};

/// The value at `key` of the broken line through rising `keys` and their `values`, two or more of each.
[[nodiscard]] double interpolate(std::span<const double> keys, std::span<const double> values, double key);

/// The same way, with points added so that no step is longer than `step_m`.
[[nodiscard]] std::vector<PlanPoint> subdivided(std::span<const PlanPoint> points, double step_m);

/// A positive sweep is clockwise.
[[nodiscard]] std::vector<PlanPoint> arc_points(PlanPoint centre, double radius_m, double start_deg = 0,
                                                double sweep_deg = full_turn_deg);

}  // namespace rootecho
