#include "fit/velocity_trend.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

namespace rootecho::fit {

double VelocityTrend::at(double apex_ns) const {
  return first_m_per_ns * std::exp(growth_per_ns * (std::clamp(apex_ns, first_ns, last_ns) - first_ns));
}

std::optional<VelocityTrend> velocity_trend(std::span<const VelocityVote> votes,
                                            std::span<const double> apex_times_ns) {
  constexpr int fewest_votes = 4;
  constexpr double significant = 4;
  const auto count = std::ssize(votes);
  if (count < fewest_votes) return std::nullopt;
  const Eigen::Map<const Eigen::ArrayXd> times_ns(apex_times_ns.data(), count);
  Eigen::ArrayXd logarithms(count), weights(count);
  for (Eigen::Index index = 0; index < count; ++index) {
    logarithms[index] = std::log(votes[index].velocity_m_per_ns.value);
    weights[index] = std::pow(votes[index].velocity_m_per_ns.deviation, -2);
  }
  const double mean_ns = (weights * times_ns).sum() / weights.sum();
  const double mean_logarithm = (weights * logarithms).sum() / weights.sum();
  const Eigen::ArrayXd later_ns = times_ns - mean_ns, faster = logarithms - mean_logarithm;
  const double spread = (weights * later_ns.square()).sum(), slope = (weights * later_ns * faster).sum() / spread;
  const double scatter = (weights * (faster - slope * later_ns).square()).sum() / static_cast<double>(count - 2);
  if (!(std::abs(slope) > significant * std::sqrt(std::max(scatter, 1.0) / spread))) return std::nullopt;
  return VelocityTrend{times_ns.minCoeff(), times_ns.maxCoeff(), std::exp(mean_logarithm + slope * later_ns.minCoeff()),
                       slope};
}

}  // namespace rootecho::fit
