#include "detect/hough_line.hpp"

#include <cmath>
#include <numbers>

namespace rootecho::detect {

double PolarLine::offset_of(const PlanePoint& point) const {
  return point.x * std::cos(angle) + point.y * std::sin(angle) - distance;
}

double PolarLine::slope() const { return std::tan(angle - std::numbers::pi / 2); }

double angle_of_slope(double slope) { return std::atan(slope) + std::numbers::pi / 2; }

LineVote vote_on_lines(std::span<const PlanePoint> points, const LineSpace& space) {
  constexpr int angles = 40;
  const auto [nearest, farthest] = space.distances;
  const int distances = 2 + static_cast<int>((farthest - nearest) / space.tolerance);
  const auto angle_at = [&](int bin) {
    return std::lerp(space.angles.first, space.angles.second, bin / (angles - 1.0));
  };

  Eigen::ArrayXXf votes = Eigen::ArrayXXf::Zero(distances, angles);
  for (int angle = 0; angle < angles; ++angle) {
    const double cosine = std::cos(angle_at(angle)), sine = std::sin(angle_at(angle));
    for (const PlanePoint& point : points) {
      const double bin = (point.x * cosine + point.y * sine - nearest) / space.tolerance;
      if (bin < 0 || bin >= distances - 1) continue;
      // Shared between two bins, a vote does not depend on where their border falls.
      const auto before = static_cast<int>(bin);
      votes(before, angle) += static_cast<float>(before + 1 - bin);
      votes(before + 1, angle) += static_cast<float>(bin - before);
    }
  }
  int distance = 0, angle = 0;
  votes.maxCoeff(&distance, &angle);
  return {{angle_at(angle), nearest + distance * space.tolerance}, std::move(votes)};
}

}  // namespace rootecho::detect
