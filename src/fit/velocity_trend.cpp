#include "fit/velocity_trend.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Core>

namespace rootecho::fit {
namespace {

constexpr int fewest_votes = 4;
constexpr int reweightings = 5;
/// Of uneven ground: the velocity changes by 6% down to a target twice as deep.
constexpr double usual_power = 0.08;
/// The fit's own errors change with depth, and give even ground a power of up to this.
constexpr double model_power = 0.04;
/// A vote that is this fraction off the trend counts half, and one from an oblique crossing next to nothing.
constexpr double stray_fraction = 0.06;

/// The mean of the posterior, given a measured power and its variance.
double expected_power(double measured, double variance) {
  const double share = usual_power * usual_power / (usual_power * usual_power + variance);
  const double odds_of_even = std::exp(-share * measured * measured / (2 * variance)) / std::sqrt(1 - share);
  return share * measured / (1 + odds_of_even);
}

}  // namespace

double VelocityTrend::at(double apex_ns) const {
  return std::pow(std::clamp(apex_ns, first_ns, last_ns) / middle_ns, power);
}

VelocityTrend velocity_trend(std::span<const VelocityVote> votes, std::span<const double> apex_times_ns,
                             double line_m_per_ns) {
  const auto count = std::ssize(votes);
  if (count < fewest_votes) return {};
  const Eigen::Map<const Eigen::ArrayXd> times_ns(apex_times_ns.data(), count);
  Eigen::ArrayXd faster(count), precisions(count);
  for (Eigen::Index index = 0; index < count; ++index) {
    faster[index] = std::log(votes[index].velocity_m_per_ns.value / line_m_per_ns);
    precisions[index] = std::pow(votes[index].velocity_m_per_ns.deviation, -2);
  }
  VelocityTrend trend{times_ns.minCoeff(), 1, times_ns.maxCoeff()};
  Eigen::ArrayXd misses = faster;
  for (int round = 0; round < reweightings; ++round) {
    const Eigen::ArrayXd weights = precisions / (1 + (misses / stray_fraction).square().square());
    trend.middle_ns = std::exp((weights * times_ns.log()).sum() / weights.sum());
    const Eigen::ArrayXd later = (times_ns / trend.middle_ns).log();
    const double spread = (weights * later.square()).sum(), power = (weights * later * faster).sum() / spread;
    if (!(spread > 0)) return {};
    const Eigen::ArrayXd left = faster - power * later - (weights * faster).sum() / weights.sum();
    const double scatter = (weights * left.square()).sum() / static_cast<double>(count - 2);
    trend.power = expected_power(power, std::max(scatter, 1.0) / spread + model_power * model_power);
    misses = faster - trend.power * later;
  }
  return trend;
}

}  // namespace rootecho::fit
