#pragma once

#include <span>
#include <utility>

#include <Eigen/Core>

namespace rootecho::detect {

struct PlanePoint {
  double x = 0;
  double y = 0;
};

/// The line x cos(angle) + y sin(angle) = distance. Unlike slope and intercept, both are bounded.
struct PolarLine {
  double angle = 0;
  double distance = 0;

  [[nodiscard]] double offset_of(const PlanePoint& point) const;
  [[nodiscard]] double slope() const;
};

/// Which lines are voted on.
struct LineSpace {
  std::pair<double, double> angles;
  std::pair<double, double> distances;
  /// A point votes for the lines that pass about this close.
  double tolerance = 0.1;
};

struct LineVote {
  PolarLine best;
  /// Distances by angles.
  Eigen::ArrayXXf votes;
};

/// Hough's transform for lines, in the polar form of Duda and Hart.
[[nodiscard]] LineVote vote_on_lines(std::span<const PlanePoint> points, const LineSpace& space);

/// The angle of the lines with this slope.
[[nodiscard]] double angle_of_slope(double slope);

}  // namespace rootecho::detect
