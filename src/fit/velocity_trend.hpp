#pragma once

#include <span>

#include "fit/shared_velocity.hpp"

namespace rootecho::fit {

/// How the mean velocity down to a target departs from the line's: as a power of the time of its apex.
struct VelocityTrend {
  double first_ns = 1;
  double middle_ns = 1;
  double last_ns = 1;
  double power = 0;

  /// The factor on the line's velocity. It is constant beyond the targets that gave it.
  [[nodiscard]] double at(double apex_ns) const;
};

/// The expected trend, if half of all ground is even and the rest has a power of about 0.08 either way. So a clear
/// trend is taken whole, a doubtful one in part, and votes that agree on one velocity keep it. A stray vote hardly
/// counts.
[[nodiscard]] VelocityTrend velocity_trend(std::span<const VelocityVote> votes, std::span<const double> apex_times_ns,
                                           double line_m_per_ns);

}  // namespace rootecho::fit
