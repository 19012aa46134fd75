#include "detect/placing.hpp"

#include <algorithm>
#include <cmath>

#include "detect/gather.hpp"
#include "detect/grouping.hpp"
#include "detect/sighting.hpp"

namespace rootecho::detect {
namespace {

/// How far a finger may miss, in wavelengths along the line and in periods down.
constexpr double tap_wavelengths = 1;
constexpr double tap_periods = 1.5;
constexpr float least_contrast = 2;

/// The velocity that takes a small target's hyperbola through a point. A point that no hyperbola reaches, such as
/// one above the apex, leaves the curve as it is.
fit::Hyperbola opened_through(fit::Hyperbola curve, double along_m, double time_ns) {
  const double offset_m = std::abs(along_m - curve.position_m), moveout_ns = time_ns - curve.apex_ns;
  if (offset_m == 0 || moveout_ns <= 0) return curve;
  constexpr double widest_change = 50;
  double slow = curve.velocity_m_per_ns / widest_change, fast = curve.velocity_m_per_ns * widest_change;
  while (fast > (1 + 1e-6) * slow) {
    curve.velocity_m_per_ns = std::sqrt(slow * fast);
    (curve.moveout_ns(offset_m) > moveout_ns ? slow : fast) = curve.velocity_m_per_ns;
  }
  return curve;
}

}  // namespace

PlacedCurve snapped(const EchoImage& image, GridPoint tap) {
  const Focus focused = focus(image, image.velocity_m_per_ns);
  const Clutter clutter(image, focused);
  std::optional<Peak> best;
  double best_pull = 0;
  for (const Peak& peak : peaks(focused, clutter, least_contrast)) {
    const double away =
        std::hypot((image.position_m(peak.column) - image.position_of(tap)) / (tap_wavelengths * image.wavelength_m()),
                   (image.axes.time_ns(peak.row) - image.time_of(tap)) / (tap_periods * image.period_ns));
    const double pull = away < 2 ? peak.strength * std::exp(-away * away) : 0;
    if (pull <= best_pull) continue;
    best = peak;
    best_pull = pull;
  }
  if (!best) return {tap};
  const auto echo = follow(image, image.point_echo(image.position_m(best->column), image.axes.time_ns(best->row)));
  if (!echo) return {tap};

  const Top top = find_top(image, echo->curve, echo->curve.apex_ns, clutter.at(best->column, best->row));
  // Somebody who taps the later echo, well below the first, means that one.
  const bool means_later = image.time_of(tap) - top.time_ns > tap_periods * image.period_ns;
  const fit::Hyperbola curve = means_later ? echo->curve : echo->curve.moved_to(top.time_ns);
  const double arm_m = curve.position_m + reach_m(image, curve, {.moveout = 1.5, .ray_slope = 1});
  return {drawn_target(image, curve).apex, image.in_file(arm_m, curve.time_ns(arm_m))};
}

Target placed(const EchoImage& image, const PlacedCurve& placed_curve, std::optional<double> velocity_m_per_ns) {
  fit::Hyperbola curve = image.point_echo(image.position_of(placed_curve.apex), image.time_of(placed_curve.apex));
  if (image.scaled && velocity_m_per_ns) curve.velocity_m_per_ns = *velocity_m_per_ns;
  if (const auto& arm = placed_curve.arm) curve = opened_through(curve, image.position_of(*arm), image.time_of(*arm));

  Target target = drawn_target(image, curve);
  target.apex = placed_curve.apex;
  if (image.scaled && placed_curve.arm) target.apparent_velocity_m_per_ns = curve.velocity_m_per_ns;
  target.amplitude = amplitude_along(image, curve) * image.level_at(curve.apex_ns);
  target.radius_m.reason = "The shape of a placed hyperbola gives no radius.";
  target.confidence = 1;
  target.method = Method::manual;
  return target;
}

}  // namespace rootecho::detect
