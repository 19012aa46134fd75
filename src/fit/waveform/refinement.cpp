#include "fit/waveform/refinement.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "fit/shared_velocity.hpp"
#include "fit/waveform/line_fit.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::fit {
namespace {

constexpr double least_explained = 0.4;
/// A target with less of its echo left is another's far side, or the crossing of their arms.
constexpr double least_own_share = 0.12;
constexpr double confidence_of_an_echo = 0.2;
/// The model grows slow for deeper targets, and a period needs some samples.
constexpr double deepest_periods = 40;
constexpr double fewest_samples_per_period = 5.5;

/// Metal has no far side, so its radius rests on curvature, and is in doubt by this much.
constexpr double metal_radius_wavelengths = 0.15;
/// Added to the error of a radius's logarithm for each part of the window that stays unexplained.
constexpr double unexplained_radius_error = 0.3;
/// Of a velocity that the waveforms did not give, and of a hyperbola's apex.
constexpr double geometric_velocity_error = 0.06;
constexpr double guessed_velocity_error = 0.18;
constexpr double geometric_time_periods = 0.25;
/// Time zero is known only as well as the direct wave's path.
constexpr double unknown_separation_periods = 0.15;
constexpr double widest_log_radius = 0.5;

/// What the ranges of all of a line's targets rest on.
struct LineErrors {
  double period_ns;
  Prior velocity_m_per_ns;
  double time_zero_ns;
  AntennaModel antenna = line_source;
};

LineErrors errors_of(const Findings& findings) {
  const double period_ns = 1000 / *findings.frequency_mhz;
  const VelocitySource source = findings.velocity_source;
  const bool is_guessed = source == VelocitySource::focusing || source == VelocitySource::header;
  const double velocity_error = is_guessed ? guessed_velocity_error : geometric_velocity_error;
  return {period_ns,
          {*findings.velocity_m_per_ns, source == VelocitySource::user ? 0 : velocity_error},
          findings.antenna_separation_m > 0 ? 0 : unknown_separation_periods * period_ns};
}

Estimate depth_of(const Hyperbola& curve, double time_error_ns, const LineErrors& line) {
  const double depth_m = curve.depth_m();
  const double error_m = std::hypot(depth_m * std::hypot(line.velocity_m_per_ns.deviation, line.antenna.velocity_error),
                                    std::hypot(time_error_ns, line.time_zero_ns) * curve.velocity_m_per_ns / 2);
  return {depth_m, std::max(0.0, depth_m - ninety_percent_deviations * error_m),
          depth_m + ninety_percent_deviations * error_m};
}

void widen(Estimate& estimate, double value) {
  estimate.low = std::min(*estimate.low, value);
  estimate.high = std::max(*estimate.high, value);
}

Estimate radius_of(const TargetFit& fit, const LineErrors& line) {
  const double period_ns = line.period_ns;
  const Body& body = fit.best.body;
  if (!body.permittivity && !line.antenna.knows_pulse) {
    return {.reason = "Its echo is one pulse, as from metal or anything thin, and that does not tell its size."};
  }
  const double radius_m = body.curve.radius_m, wavelength_m = body.curve.velocity_m_per_ns * period_ns;
  const double unexplained = unexplained_radius_error * (1 - fit.best.explained);
  const double from_curvature = body.permittivity ? 0 : metal_radius_wavelengths * wavelength_m / radius_m;
  // The velocity is held in the last fit, but a wide cylinder's radius depends on it.
  const double fitted = std::max(fit.best.error(radius), fit.own.error(radius));
  const double error = std::hypot(fitted, line.antenna.radius_error, std::hypot(unexplained, from_curvature));
  const double factor = std::exp(ninety_percent_deviations * std::min(error, widest_log_radius));
  Estimate estimate{radius_m, radius_m / factor, radius_m * factor};
  for (const Body& rival : fit.rivals) widen(estimate, rival.curve.radius_m);

  const bool merged = body.permittivity > permittivity_from_velocity(body.curve.velocity_m_per_ns) &&
                      body.far_side_delay_ns() < line.antenna.resolved_delay_periods * period_ns;
  if (!merged && error < widest_log_radius) return estimate;
  const double unresolved_m = (merged ? 0.12 : 0.3) * wavelength_m;
  return {.high = std::max(*estimate.high, unresolved_m),
          .reason = merged ? "It is too thin for this antenna to measure."
                           : "Its echo gives only an upper limit to its size."};
}

void move_to(Target& target, const Hyperbola& curve, const Axes& axes) {
  const GridPoint apex = axes.in_file(*axes.column_at(curve.position_m), axes.row_at(curve.apex_ns));
  for (GridPoint& point : target.curve) {
    point = {point.trace + apex.trace - target.apex.trace, point.sample + apex.sample - target.apex.sample};
  }
  target.box.top += std::min(0.0, apex.sample - target.apex.sample);
  target.apex = apex;
  target.position_m = curve.position_m;
  target.apex_time_ns = curve.apex_ns;
}

Hyperbola curve_of(const Target& target, const Findings& findings, double velocity_m_per_ns) {
  return {target.position_m.value_or(0), *target.apex_time_ns, target.radius_m.value.value_or(0), velocity_m_per_ns,
          findings.antenna_separation_m};
}

void keep_geometry(Target& target, const Findings& findings, const LineErrors& line, std::string reason) {
  target.velocity_m_per_ns = line.velocity_m_per_ns.value;
  target.depth_m =
      depth_of(curve_of(target, findings, line.velocity_m_per_ns.value), geometric_time_periods * line.period_ns, line);
  target.radius_m = {.reason = std::move(reason)};
}

void take_fit(Target& target, const TargetFit& fit, const Detected& detected, const LineErrors& line) {
  if (fit.own_share < least_own_share) target.confidence *= confidence_of_an_echo;
  if (fit.best.explained < least_explained) {
    keep_geometry(
        target, detected.findings, line,
        text("A cylinder explains only {:.0f}% of this echo, so its size is unknown.", 100 * fit.best.explained));
    return;
  }
  const Body& body = fit.best.body;
  move_to(target, body.curve, detected.raw.axes);
  target.velocity_m_per_ns = body.curve.velocity_m_per_ns;
  target.depth_m = depth_of(
      body.curve, std::hypot(fit.best.error(apex_time), line.antenna.time_error_periods * line.period_ns), line);
  for (const Body& rival : fit.rivals) widen(target.depth_m, body.curve.moved_to(rival.curve.apex_ns).depth_m());
  if (!line.antenna.knows_pulse && !body.permittivity && target.kind != Material::metal) {
    // The one pulse may be mostly a thin root's far side.
    const double earlier_ns = line.antenna.resolved_delay_periods * line.period_ns / 2;
    widen(target.depth_m, body.curve.moved_to(body.curve.apex_ns - earlier_ns).depth_m());
  }
  target.radius_m = radius_of(fit, line);
}

/// The ellipse that holds 90% of two normal values.
std::vector<SizeAndSpeed> plausible_outline(const BodyFit& fit) {
  constexpr int points = 48;
  constexpr double reach = 2.146;
  const double together = fit.covariance(radius, velocity) / (fit.error(radius) * fit.error(velocity));
  std::vector<SizeAndSpeed> outline;
  for (int point = 0; point <= points; ++point) {
    const double angle = 2 * simulate::pi * point / points;
    const double across = std::cos(angle + std::acos(std::clamp(together, -1.0, 1.0)));
    outline.push_back({fit.body.curve.radius_m * std::exp(reach * fit.error(radius) * std::cos(angle)),
                       fit.body.curve.velocity_m_per_ns * std::exp(reach * fit.error(velocity) * across)});
  }
  return outline;
}

std::string why_unfit(const Detected& detected, double period_ns) {
  if (!detected.raw.axes.trace_spacing_m) return "A size needs distances along the line. Give the trace spacing.";
  if (!detected.direct_wave_ns) return "The file has no direct wave to learn the radar's pulse from.";
  if (period_ns < fewest_samples_per_period * detected.raw.axes.sample_interval_ns) {
    return "The traces have too few samples a period for a waveform fit.";
  }
  return {};
}

/// The surest first and, among the sure, the upper before what may be its echo.
std::vector<std::size_t> fitting_order(std::span<const Target> targets, double period_ns) {
  std::vector<std::size_t> order(targets.size());
  std::iota(order.begin(), order.end(), 0);
  std::erase_if(order, [&](std::size_t index) { return *targets[index].apex_time_ns > deepest_periods * period_ns; });
  std::ranges::stable_sort(order, {}, [&](std::size_t index) {
    return std::pair(-std::min(targets[index].confidence, 0.9), *targets[index].apex_time_ns);
  });
  return order;
}

}  // namespace

Refinement refine(const Detected& detected, const std::function<void(double)>& report_progress) {
  const Findings& findings = detected.findings;
  Refinement result{{detected.targets.begin(), detected.targets.end()},
                    std::vector<FitEvidence>(detected.targets.size())};
  if (!findings.velocity_m_per_ns || !findings.frequency_mhz || result.targets.empty()) return result;

  LineErrors line = errors_of(findings);
  const double period_ns = line.period_ns;
  const std::string unfit = why_unfit(detected, period_ns);
  const std::vector<std::size_t> order =
      unfit.empty() ? fitting_order(detected.targets, period_ns) : std::vector<std::size_t>();

  LineFit fits;
  if (!order.empty()) {
    std::vector<Guess> guesses;
    guesses.reserve(order.size());
    for (const std::size_t index : order) {
      const Target& target = result.targets[index];
      const Hyperbola curve = curve_of(target, findings, line.velocity_m_per_ns.value);
      guesses.push_back({curve,
                         curve.velocity_m_per_ns / target.apparent_velocity_m_per_ns.value_or(curve.velocity_m_per_ns),
                         target.kind == Material::metal, may_vote(curve, target.confidence, period_ns)});
    }
    fits = fit_line({detected.raw, *detected.direct_wave_ns - findings.time_zero_ns}, guesses, line.velocity_m_per_ns,
                    report_progress);
    line.velocity_m_per_ns = fits.velocity_m_per_ns;
    line.antenna = fits.antenna;
    if (fits.velocity_fitted) result.velocity_m_per_ns = line.velocity_m_per_ns.value;
  }
  for (std::size_t index = 0; index < result.targets.size(); ++index) {
    const auto place = std::ranges::find(order, index);
    if (place == order.end()) {
      keep_geometry(result.targets[index], findings, line,
                    unfit.empty() ? "It lies too deep for a waveform fit." : unfit);
      continue;
    }
    TargetFit& fit = fits.targets[place - order.begin()];
    take_fit(result.targets[index], fit, detected, line);
    if (fit.best.explained < least_explained) continue;
    result.evidence[index] = {std::move(fit.pictures), fit.best.explained, fit.best.body.permittivity,
                              plausible_outline(fit.own)};
  }
  return result;
}

Target measured_in_place(Target placed, const Target& fitted, const Findings& findings) {
  if (!findings.velocity_m_per_ns || !findings.frequency_mhz) return placed;
  const LineErrors line = errors_of(findings);
  keep_geometry(placed, findings, line, "The waveform puts the top of this echo elsewhere, so its size is unknown.");
  const double apart_ns =
      std::hypot(*fitted.apex_time_ns - *placed.apex_time_ns,
                 (fitted.position_m.value_or(0) - placed.position_m.value_or(0)) / *findings.velocity_m_per_ns);
  if (apart_ns < line.period_ns / 2) placed.radius_m = fitted.radius_m;
  return placed;
}

}  // namespace rootecho::fit
