#include "project/plan.hpp"

#include <algorithm>
#include <utility>

namespace rootecho {
namespace {

/// The index of the step that holds `key`; the first or last step for a key beyond the ends.
std::size_t step_at(std::span<const double> keys, double key) {
  return std::upper_bound(keys.begin() + 1, keys.end() - 1, key) - keys.begin() - 1;
}

}  // namespace

PlanPoint unit(PlanPoint step) { return length(step) > 0 ? step * (1 / length(step)) : PlanPoint{1, 0}; }

double angle_between(PlanPoint first, PlanPoint second) {
  return std::atan2(std::abs(cross(first, second)), dot(first, second));
}

PlanPoint towards(double bearing_deg) {
  return {std::sin(bearing_deg * radians_per_degree), std::cos(bearing_deg * radians_per_degree)};
}

double wrapped_deg(double bearing_deg) {
  return std::fmod(std::fmod(bearing_deg, full_turn_deg) + full_turn_deg, full_turn_deg);
}

double bearing_deg(PlanPoint step) { return wrapped_deg(std::atan2(step.x_m, step.y_m) / radians_per_degree); }

double nearest_share(PlanPoint start, PlanPoint end, PlanPoint point) {
  const PlanPoint step = end - start;
  return dot(step, step) > 0 ? std::clamp(dot(point - start, step) / dot(step, step), 0.0, 1.0) : 0;
}

std::optional<double> crossing_share(PlanPoint start, PlanPoint end, PlanPoint other_start, PlanPoint other_end) {
  const PlanPoint step = end - start, other_step = other_end - other_start;
  const double area = cross(step, other_step);
  if (area == 0) return std::nullopt;
  const double share = cross(other_start - start, other_step) / area;
  const double other_share = cross(other_start - start, step) / area;
  if (share < 0 || share > 1 || other_share < 0 || other_share > 1) return std::nullopt;
  return share;
}

double twice_area(std::span<const PlanPoint> outline) {
  double sum = 0;
  for (std::size_t corner = 2; corner < outline.size(); ++corner) {
    sum += cross(outline[corner - 1] - outline.front(), outline[corner] - outline.front());
  }
  return sum;
}

void Bounds::add(PlanPoint point, double margin_m) {
  low = {std::min(low.x_m, point.x_m - margin_m), std::min(low.y_m, point.y_m - margin_m)};
  high = {std::max(high.x_m, point.x_m + margin_m), std::max(high.y_m, point.y_m + margin_m)};
}

Polyline::Polyline(std::vector<PlanPoint> points) : points_(std::move(points)), distances_m_(points_.size()) {
  for (std::size_t index = 1; index < points_.size(); ++index) {
    distances_m_[index] = distances_m_[index - 1] + distance(points_[index - 1], points_[index]);
  }
}

PlanPoint Polyline::at(double along_m) const {
  const std::size_t step = step_at(distances_m_, along_m);
  return points_[step] + unit(points_[step + 1] - points_[step]) * (along_m - distances_m_[step]);
}

PlanPoint Polyline::heading_at(double along_m) const {
  const std::size_t step = step_at(distances_m_, along_m);
  return unit(points_[step + 1] - points_[step]);
}

double Polyline::nearest_along_m(PlanPoint point) const {
  double least_m = HUGE_VAL, along_m = 0;
  for (std::size_t step = 0; step + 1 < points_.size(); ++step) {
    const double share = nearest_share(points_[step], points_[step + 1], point);
    const double away_m = distance(point, between(points_[step], points_[step + 1], share));
    if (away_m >= least_m) continue;
    least_m = away_m;
    along_m = std::lerp(distances_m_[step], distances_m_[step + 1], share);
  }
  return along_m;
}

double interpolate(std::span<const double> keys, std::span<const double> values, double key) {
  const std::size_t step = step_at(keys, key);
  const double width = keys[step + 1] - keys[step];
  return width > 0 ? std::lerp(values[step], values[step + 1], (key - keys[step]) / width) : values[step];
}

std::vector<PlanPoint> subdivided(std::span<const PlanPoint> points, double step_m) {
  std::vector<PlanPoint> finer{points.front()};
  for (std::size_t index = 1; index < points.size(); ++index) {
    const int steps = static_cast<int>(std::ceil(distance(points[index - 1], points[index]) / step_m));
    for (int step = 1; step < steps; ++step) {
      finer.push_back(between(points[index - 1], points[index], static_cast<double>(step) / steps));
    }
    finer.push_back(points[index]);
  }
  return finer;
}

std::vector<PlanPoint> arc_points(PlanPoint centre, double radius_m, double start_deg, double sweep_deg) {
  // Chords of this angle stray from the arc by 0.15 mm for each metre of radius.
  constexpr double step_deg = 2;
  const int steps = std::max(1, static_cast<int>(std::ceil(std::abs(sweep_deg) / step_deg)));
  std::vector<PlanPoint> points;
  points.reserve(steps + 1);
  for (int step = 0; step <= steps; ++step) {
    points.push_back(centre + towards(start_deg + sweep_deg * step / steps) * radius_m);
  }
  return points;
}

}  // namespace rootecho
