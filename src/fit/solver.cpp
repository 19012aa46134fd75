#include "fit/solver.hpp"

#include <algorithm>
#include <cmath>

#include <Eigen/Cholesky>
#include <Eigen/Core>

#include "radargram/units.hpp"

namespace rootecho::fit {
namespace {

enum Unknown { position, apex, radius, log_velocity };

/// In pick errors: Cauchy's loss is then 95% as efficient as plain least squares on normal errors.
constexpr double cauchy_scale = 2.385;
constexpr double fastest_m_per_ns = 0.999 * light_m_per_ns;
/// A step that lowers the cost by less than this ends the search.
constexpr double negligible_cost = 1e-3;

/// The cost near one curve, as a quadratic.
struct Quadratic {
  double cost = 0;
  Eigen::Vector4d descent = Eigen::Vector4d::Zero();
  /// Not quite 0, so that an unknown which nothing constrains stays where it is.
  Eigen::Matrix4d curvature = 1e-9 * Eigen::Matrix4d::Identity();
  double misfit_ns = 0;

  void add_prior(Unknown unknown, double shortfall, double deviation) {
    const double weight = 1 / (deviation * deviation);
    cost += weight * shortfall * shortfall;
    descent[unknown] += weight * shortfall;
    curvature(unknown, unknown) += weight;
  }

  void hold(Unknown unknown) {
    descent[unknown] = 0;
    curvature.row(unknown).setZero();
    curvature.col(unknown).setZero();
    curvature(unknown, unknown) = 1;
  }
};

Quadratic expand(std::span<const Pick> picks, const Hyperbola& curve, const FitOptions& options) {
  Quadratic near;
  const double scale_ns = cauchy_scale * options.pick_error_ns;
  double total_weight = 0, squares = 0;
  for (const Pick& pick : picks) {
    const double residual_ns = pick.time_ns - curve.time_ns(pick.position_m);
    const double excess = 1 + residual_ns * residual_ns / (scale_ns * scale_ns);
    const double weight = pick.weight / (excess * options.pick_error_ns * options.pick_error_ns);
    const Eigen::Vector4d slope(curve.derivatives(pick.position_m).data());
    near.cost += pick.weight * cauchy_scale * cauchy_scale * std::log(excess);
    near.descent += weight * residual_ns * slope;
    near.curvature += weight * slope * slope.transpose();
    total_weight += weight;
    squares += weight * residual_ns * residual_ns;
  }
  near.misfit_ns = total_weight > 0 ? std::sqrt(squares / total_weight) : 0;
  near.add_prior(radius, options.radius_m.value - curve.radius_m, options.radius_m.deviation);
  near.add_prior(log_velocity, std::log(options.velocity_m_per_ns.value / curve.velocity_m_per_ns),
                 options.velocity_m_per_ns.deviation);
  return near;
}

Hyperbola within_bounds(Hyperbola curve, const FitOptions& options) {
  curve.radius_m = std::max(curve.radius_m, options.least_radius_m);
  curve.velocity_m_per_ns = std::clamp(curve.velocity_m_per_ns, slowest_m_per_ns, fastest_m_per_ns);
  return curve;
}

/// An unknown that presses against its bound is held there, and the others move without it.
Hyperbola stepped(Hyperbola curve, Quadratic near, double damping, const FitOptions& options) {
  const bool speeding_up = near.descent[log_velocity] > 0;
  if (curve.radius_m <= options.least_radius_m && near.descent[radius] < 0) near.hold(radius);
  if (curve.velocity_m_per_ns == (speeding_up ? fastest_m_per_ns : slowest_m_per_ns)) near.hold(log_velocity);
  near.curvature.diagonal() *= 1 + damping;
  const Eigen::Vector4d step = near.curvature.ldlt().solve(near.descent);
  curve.position_m += step[position];
  curve.apex_ns += step[apex];
  curve.radius_m += step[radius];
  curve.velocity_m_per_ns *= std::exp(step[log_velocity]);
  return within_bounds(curve, options);
}

}  // namespace

FitSummary fit_hyperbola(std::span<const Pick> picks, const Hyperbola& start, const FitOptions& options) {
  Hyperbola curve = within_bounds(start, options);
  Quadratic near = expand(picks, curve, options);
  double damping = 1e-4;
  for (int iteration = 0; iteration < options.iterations; ++iteration) {
    const Hyperbola trial = stepped(curve, near, damping, options);
    const Quadratic there = expand(picks, trial, options);
    const double gain = near.cost - there.cost;
    if (gain > 0) {
      curve = trial;
      near = there;
    }
    if (std::abs(gain) < negligible_cost) break;
    damping *= gain > 0 ? 0.2 : 20;
  }
  const Eigen::Matrix4d covariance = near.curvature.ldlt().solve(Eigen::Matrix4d::Identity());
  return {curve, near.misfit_ns, std::sqrt(covariance(log_velocity, log_velocity)),
          std::sqrt(covariance(radius, radius))};
}

}  // namespace rootecho::fit
