#pragma once

#include <optional>
#include <span>

#include "fit/solver.hpp"

namespace rootecho::fit {

/// What one hyperbola's shape says of the ground.
struct VelocityVote {
  /// Its deviation is a fraction of the value.
  Prior velocity_m_per_ns;
  /// From 0 to 1: how sure it is that this is a target at all.
  double confidence = 1;
};

/// Whether a target is sure enough to have a say. Within a wavelength of the surface it must be surer, as the antenna's
/// rocking makes flat arches there, which read as a high velocity.
[[nodiscard]] bool may_vote(const Hyperbola& curve, double confidence, double period_ns);

/// The velocity that most of a line's hyperbolas agree on, with its standard error as a fraction. Those that
/// disagree hardly count: a target crossed obliquely, say, whose hyperbola is too wide. Empty without votes.
[[nodiscard]] std::optional<Prior> shared_velocity(std::span<const VelocityVote> votes);

}  // namespace rootecho::fit
