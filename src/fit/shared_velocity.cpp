#include "fit/shared_velocity.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace rootecho::fit {
namespace {

/// How much real ground varies from one target to the next, as a fraction.
constexpr double ground_variation = 0.02;
/// An oblique crossing only ever raises the apparent velocity, so the search starts below the median.
constexpr double starting_quantile = 0.4;
constexpr int reweightings = 10;

double variance_of(const VelocityVote& vote) {
  return vote.velocity_m_per_ns.deviation * vote.velocity_m_per_ns.deviation + ground_variation * ground_variation;
}

double weight_of(const VelocityVote& vote) { return vote.confidence / variance_of(vote); }

double starting_velocity(std::vector<VelocityVote> votes) {
  std::ranges::sort(votes, {}, [](const VelocityVote& vote) { return vote.velocity_m_per_ns.value; });
  double remaining = 0;
  for (const VelocityVote& vote : votes) remaining += starting_quantile * weight_of(vote);
  for (const VelocityVote& vote : votes) {
    remaining -= weight_of(vote);
    if (remaining <= 0) return vote.velocity_m_per_ns.value;
  }
  return votes.back().velocity_m_per_ns.value;
}

}  // namespace

bool may_vote(const Hyperbola& curve, double confidence, double period_ns) {
  constexpr double least_confidence = 0.5, least_shallow_confidence = 0.8;
  const bool is_shallow = curve.depth_m() < curve.velocity_m_per_ns * period_ns;
  return confidence >= (is_shallow ? least_shallow_confidence : least_confidence);
}

std::optional<Prior> shared_velocity(std::span<const VelocityVote> votes) {
  if (votes.empty()) return std::nullopt;
  Prior shared{starting_velocity({votes.begin(), votes.end()})};
  for (int round = 0; round < reweightings; ++round) {
    double total = 0, pull = 0;
    for (const VelocityVote& vote : votes) {
      const double excess = std::log(vote.velocity_m_per_ns.value / shared.value);
      const double weight = weight_of(vote) / (1 + excess * excess / (4 * variance_of(vote)));
      total += weight;
      pull += weight * excess;
    }
    shared = {shared.value * std::exp(pull / total), 1 / std::sqrt(total)};
  }
  return shared;
}

}  // namespace rootecho::fit
