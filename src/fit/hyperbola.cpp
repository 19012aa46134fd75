#include "fit/hyperbola.hpp"

#include <algorithm>
#include <cmath>

namespace rootecho::fit {
namespace {

/// Stands in where an apex comes too early to have travelled between the antennas at all.
constexpr double shallowest_centre_m = 1e-3;

/// std::hypot guards against overflow, at several times the cost.
double length(double across, double down) { return std::sqrt(across * across + down * down); }

}  // namespace

double Hyperbola::centre_depth_m() const {
  const double slant_m = std::max(0.0, velocity_m_per_ns * apex_ns / 2 + radius_m);
  const double squared = slant_m * slant_m - separation_m * separation_m / 4;
  return std::sqrt(std::max(squared, shallowest_centre_m * shallowest_centre_m));
}

double Hyperbola::depth_m() const { return std::max(0.0, centre_depth_m() - radius_m); }

double Hyperbola::time_ns(double along_m) const {
  const double centre_m = centre_depth_m(), half_m = separation_m / 2, away_m = along_m - position_m;
  const double path_m = length(away_m - half_m, centre_m) + length(away_m + half_m, centre_m);
  return apex_ns + (path_m - 2 * length(half_m, centre_m)) / velocity_m_per_ns;
}

double Hyperbola::offset_m(double moveout_ns) const {
  // Points with one path length lie on an ellipse whose foci are the antennas.
  const double centre_m = centre_depth_m(), half_m = separation_m / 2;
  const double major_m = length(half_m, centre_m) + velocity_m_per_ns * moveout_ns / 2;
  const double minor_squared = major_m * major_m - half_m * half_m;
  return major_m * std::sqrt(std::max(0.0, 1 - centre_m * centre_m / minor_squared));
}

Hyperbola Hyperbola::moved_to(double time_ns) const {
  Hyperbola moved = *this;
  moved.apex_ns = time_ns;
  moved.radius_m += velocity_m_per_ns * (apex_ns - time_ns) / 2;
  return moved;
}

std::array<double, 4> Hyperbola::derivatives(double along_m) const {
  const double centre_m = centre_depth_m(), half_m = separation_m / 2, away_m = along_m - position_m;
  const double down_m = length(away_m - half_m, centre_m), up_m = length(away_m + half_m, centre_m);
  const double slant_m = length(half_m, centre_m);
  const double path_by_slant = slant_m * (1 / down_m + 1 / up_m);
  const double moveout = (down_m + up_m - 2 * slant_m) / velocity_m_per_ns;
  return {-((away_m - half_m) / down_m + (away_m + half_m) / up_m) / velocity_m_per_ns, path_by_slant / 2,
          (path_by_slant - 2) / velocity_m_per_ns, (path_by_slant - 2) * apex_ns / 2 - moveout};
}

}  // namespace rootecho::fit
