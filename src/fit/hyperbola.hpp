#pragma once

#include <array>

namespace rootecho::fit {

/// The echo of a cylinder that lies across the line, in even ground:
///
///   t(x) = (hypot(x - x0 - s/2, z) + hypot(x - x0 + s/2, z) - 2 R) / v
///
/// where x is midway between the antennas, s their separation and z the depth of the cylinder's centre. The apex
/// time stands in for z, because a radargram fixes it best. An echo from the far side has the shape of the top's
/// but comes later, which is this curve with a negative radius.
struct Hyperbola {
  double position_m = 0;
  double apex_ns = 0;
  double radius_m = 0;
  double velocity_m_per_ns = 0.1;
  double separation_m = 0;

  [[nodiscard]] double centre_depth_m() const;
  /// To the top.
  [[nodiscard]] double depth_m() const;
  [[nodiscard]] double time_ns(double along_m) const;
  /// How much later than at the apex the echo comes, `offset_m` to either side.
  [[nodiscard]] double moveout_ns(double offset_m) const { return time_ns(position_m + offset_m) - apex_ns; }
  /// The inverse of moveout_ns.
  [[nodiscard]] double offset_m(double moveout_ns) const;
  /// The same shape with its apex at another time.
  [[nodiscard]] Hyperbola moved_to(double time_ns) const;
  /// Of time_ns, by position, apex time, radius and the logarithm of velocity.
  [[nodiscard]] std::array<double, 4> derivatives(double along_m) const;
};

}  // namespace rootecho::fit
