#include "detect/findings.hpp"

#include <algorithm>
#include <cmath>

#include "fit/shared_velocity.hpp"
#include "radargram/statistics.hpp"
#include "radargram/units.hpp"

namespace rootecho::detect {
namespace {

/// Live wood, whose permittivity runs from 8 to 30.
constexpr double usual_root_permittivity = 16;
/// As a fraction, for a velocity that the hyperbolas did not give.
constexpr double assumed_velocity_error = 0.03;
/// A radius is given where it is this many standard errors.
constexpr double significant_radius = 3;

constexpr fit::Prior any_radius_m{0, 1};
/// The expected radius is overruled by a fit without it that leaves only this share of the misfit.
constexpr double overruling_misfit = 0.5;

/// Radius and velocity trade off in a hyperbola's shape. A second echo tells the radius roughly; without one the
/// target is most likely thin.
fit::Prior expected_radius(const Sighting& sighting, double period_ns) {
  const double wavelength_m = sighting.curve.velocity_m_per_ns * period_ns;
  const double radius_m =
      sighting.target.echo_interval_ns.value_or(0) * velocity_from_permittivity(usual_root_permittivity) / 4;
  return {std::max(radius_m, 0.1 * wavelength_m), 0.25 * radius_m + 0.15 * wavelength_m};
}

fit::FitSummary fitted(const Sighting& sighting, double period_ns, fit::Prior velocity, fit::Prior radius) {
  fit::FitOptions options{pick_error_periods * period_ns, velocity, radius};
  const fit::FitSummary rough = fit::fit_hyperbola(sighting.picks, sighting.curve, options);
  options.pick_error_ns = std::max(rough.misfit_ns, 0.1 * options.pick_error_ns);
  return fit::fit_hyperbola(sighting.picks, rough.curve, options);
}

/// What a hyperbola's shape says by itself.
struct Shape {
  fit::FitSummary fit;
  /// Whether it overruled the expected radius.
  bool shows_radius = false;
};

Shape shape_of(const Sighting& sighting, double period_ns) {
  const fit::Prior any_velocity{sighting.curve.velocity_m_per_ns, 0.5};
  const fit::FitSummary usual = fitted(sighting, period_ns, any_velocity, expected_radius(sighting, period_ns));
  const fit::FitSummary free = fitted(sighting, period_ns, any_velocity, any_radius_m);
  return free.misfit_ns < overruling_misfit * usual.misfit_ns ? Shape{free, true} : Shape{usual};
}

std::optional<fit::Prior> hyperbolas_velocity(std::span<const SectionSightings> sections) {
  std::vector<fit::VelocityVote> votes;
  for (const SectionSightings& section : sections) {
    for (const Sighting& sighting : section.sightings) {
      if (!section.scaled || sighting.picks.empty()) continue;
      if (!fit::may_vote(sighting.curve, sighting.target.confidence, section.period_ns)) continue;
      const fit::FitSummary own = shape_of(sighting, section.period_ns).fit;
      votes.push_back({{own.curve.velocity_m_per_ns, own.velocity_error}, sighting.target.confidence});
    }
  }
  return fit::shared_velocity(votes);
}

struct Velocity {
  fit::Prior m_per_ns;
  VelocitySource source = VelocitySource::none;
};

Velocity line_velocity(std::span<const SectionSightings> sections, const LineFacts& line) {
  const auto assumed = [](double m_per_ns, VelocitySource source) {
    return Velocity{{m_per_ns, assumed_velocity_error}, source};
  };
  if (!line.axes.timed) return {};
  if (line.user_permittivity) return assumed(velocity_from_permittivity(*line.user_permittivity), VelocitySource::user);
  if (const auto shared = hyperbolas_velocity(sections)) return {*shared, VelocitySource::hyperbolas};
  std::vector<double> focusing;
  for (const SectionSightings& section : sections) {
    if (section.focusing_velocity_m_per_ns) focusing.push_back(*section.focusing_velocity_m_per_ns);
  }
  if (!focusing.empty()) return assumed(median(focusing), VelocitySource::focusing);
  // No ground has the permittivity of air: that is a header which nobody filled in.
  if (line.header_permittivity > 1) {
    return assumed(velocity_from_permittivity(*line.header_permittivity), VelocitySource::header);
  }
  return {};
}

/// An oblique crossing or drier ground widens a hyperbola as a radius does, so a width beyond what the line's velocity
/// gives proves nothing. It takes arms that no thin target has, or a second echo that suggests the same size.
Estimate radius_of(const Sighting& sighting, const Shape& shape, double period_ns, fit::Prior velocity) {
  const fit::FitSummary shared = fitted(sighting, period_ns, velocity, any_radius_m);
  const double radius_m = shared.curve.radius_m;
  const fit::Prior expected = expected_radius(sighting, period_ns);
  const bool echo_agrees = sighting.target.echo_interval_ns && std::abs(radius_m - expected.value) < expected.deviation;
  if ((shape.shows_radius || echo_agrees) && radius_m > significant_radius * shared.radius_error_m) return {radius_m};
  return {.reason = "The hyperbola's shape alone does not tell its size."};
}

void warn(Findings& findings, const std::string& warning) {
  if (!std::ranges::contains(findings.warnings, warning)) findings.warnings.push_back(warning);
}

}  // namespace

void locate(Target& target, const Axes& axes, const Findings& findings) {
  target.position_m = axes.position_m(axes.column_of(target.apex.trace));
  target.velocity_m_per_ns = findings.velocity_m_per_ns;
  if (!axes.timed) {
    target.echo_interval_ns.reset();
    target.depth_m = {.reason = "The picture has no time axis. Give its time window."};
    return;
  }
  target.apex_time_ns = axes.time_ns(axes.row_of(target.apex.sample));
  if (!findings.velocity_m_per_ns) {
    target.depth_m = {.reason = "Nothing gives a velocity. Give the permittivity or the trace spacing."};
    return;
  }
  const fit::Hyperbola top{0, *target.apex_time_ns, target.radius_m.value.value_or(0), *findings.velocity_m_per_ns,
                           findings.antenna_separation_m};
  target.depth_m = {top.depth_m()};
}

Findings line_findings(std::span<const SectionSightings> sections, const LineFacts& line) {
  const Velocity velocity = line_velocity(sections, line);
  Findings findings{.velocity_source = velocity.source,
                    .time_zero_ns = line.time_zero_ns,
                    .antenna_separation_m = line.antenna.separation_m.value_or(0),
                    .frequency_mhz = line.axes.timed ? line.antenna.frequency_mhz : std::nullopt};
  if (velocity.source != VelocitySource::none) findings.velocity_m_per_ns = velocity.m_per_ns.value;

  for (const SectionSightings& section : sections) {
    for (const std::string& warning : section.warnings) warn(findings, warning);
    for (const Sighting& sighting : section.sightings) {
      Target& target = findings.targets.emplace_back(sighting.target);
      if (section.scaled && findings.velocity_m_per_ns) {
        const Shape shape = shape_of(sighting, section.period_ns);
        target.apparent_velocity_m_per_ns = shape.fit.curve.velocity_m_per_ns;
        if (!(target.radius_m.value > 0))
          target.radius_m = radius_of(sighting, shape, section.period_ns, velocity.m_per_ns);
      } else {
        target.radius_m = {.reason = "A radius needs distances along the line and a velocity."};
      }
      locate(target, line.axes, findings);
    }
  }
  std::ranges::stable_sort(findings.targets, {},
                           [](const Target& target) { return std::pair(target.apex.trace, target.apex.sample); });
  for (int id = 0; Target& target : findings.targets) target.id = ++id;
  return findings;
}

double default_threshold(Sought sought) { return sought == Sought::root ? 0.4 : 0.3; }

}  // namespace rootecho::detect
