#pragma once

#include <optional>
#include <span>

#include "fit/shared_velocity.hpp"

namespace rootecho::fit {

/// The mean velocity down to a target, whose logarithm is linear in the time of its apex.
struct VelocityTrend {
  double first_ns = 0;
  double last_ns = 0;
  double first_m_per_ns = 0;
  double growth_per_ns = 0;

  /// Constant beyond the targets that gave it.
  [[nodiscard]] double at(double apex_ns) const;
};

/// Empty unless the slope is several times its error, which is taken from the votes' scatter as well as their own.
[[nodiscard]] std::optional<VelocityTrend> velocity_trend(std::span<const VelocityVote> votes,
                                                          std::span<const double> apex_times_ns);

}  // namespace rootecho::fit
