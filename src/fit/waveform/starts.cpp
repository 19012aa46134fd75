#include "fit/waveform/starts.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace rootecho::fit {
namespace {

constexpr int tried_bodies = 4;

/// What a body costs for being beyond what the line can show, for being rare, or for having a second echo where the
/// pulse is unknown.
constexpr double impossible_cost = 1000;
constexpr double water_cost = 3;
constexpr double second_echo_cost = 3.5;
constexpr double least_log_contrast = 0.15;
/// A hyperbola wider than this allows is also tried as an oblique crossing.
constexpr double widest_square_stretch = 0.92;

/// A wide cylinder's far side may lie outside the record; then only the hyperbola's shape suggests its radius.
Body wide_start(const Body& guess, const Body& last_start, const AntennaModel& antenna) {
  constexpr double usual_contrast = 2.5;
  Body wide = antenna.knows_pulse ? guess : last_start;
  if (antenna.knows_pulse)
    wide.permittivity = usual_contrast * permittivity_from_velocity(guess.curve.velocity_m_per_ns);
  wide.curve.radius_m = guess.curve.radius_m;
  return wide;
}

}  // namespace

bool fills_line(const Hyperbola& curve, const Echoes& echoes) {
  return 4 * curve.offset_m(echoes.period_ns / 4) > echoes.positions_m.back() - echoes.positions_m.front();
}

bool is_wide(const Body& body, const Echoes& echoes) {
  return body.curve.radius_m > wide_wavelengths * body.curve.velocity_m_per_ns * echoes.period_ns;
}

bool shows_size(const Body& body, const Echoes& echoes) {
  const Hyperbola& curve = body.curve;
  const double arm_m =
      std::max(curve.position_m - echoes.positions_m.front(), echoes.positions_m.back() - curve.position_m);
  const double far_row = echoes.axes.row_at(curve.apex_ns + body.far_side_delay_ns());
  return arm_m > curve.centre_depth_m() || (body.permittivity && far_row < static_cast<double>(echoes.residual.rows()));
}

double doubt(const Body& body, const Echoes& echoes, const AntennaModel& antenna) {
  if (is_wide(body, echoes) && !shows_size(body, echoes)) return impossible_cost;
  if (!body.permittivity) return 0;
  const double soil = permittivity_from_velocity(body.curve.velocity_m_per_ns);
  const bool merged = body.far_side_delay_ns() < antenna.resolved_delay_periods * echoes.period_ns;
  if (std::abs(std::log(*body.permittivity / soil)) < least_log_contrast) return impossible_cost;
  const double rarity = *body.permittivity > wettest_wood_permittivity ? water_cost : 0;
  if (antenna.knows_pulse) return rarity;
  return rarity + (merged ? 2 : 1) * second_echo_cost;
}

std::vector<Body> starts_of(const Guess& guess, const Catalogue& catalogue, const Echoes& echoes,
                            const AntennaModel& antenna) {
  const auto likely_bodies = [&](const Body& shape, int count) {
    if (antenna.knows_pulse) return catalogue.likely_bodies(echoes, shape, Filling::any, count);
    // Without the pulse, the network tells metal better than the waveform does.
    std::vector<Body> bodies =
        catalogue.likely_bodies(echoes, shape, Filling::other, guess.looks_metal ? 0 : count - 1);
    std::ranges::copy(catalogue.likely_bodies(echoes, shape, Filling::metal, 1), std::back_inserter(bodies));
    return bodies;
  };
  const Body square{.curve = guess.curve, .narrowing = antenna.narrowing.value};
  std::vector<Body> starts = likely_bodies(square, tried_bodies);
  if (!starts.empty() && is_wide(square, echoes)) starts.push_back(wide_start(square, starts.back(), antenna));
  if (fills_line(guess.curve, echoes) && antenna.knows_pulse) {
    // What the background left of it may match the catalogue a part of a cycle off.
    constexpr double thin_wavelengths = 0.1;
    starts.emplace_back(square).curve.radius_m = thin_wavelengths * guess.curve.velocity_m_per_ns * echoes.period_ns;
  }
  if (guess.stretch < widest_square_stretch) {
    Body oblique = square;
    oblique.stretch = guess.stretch;
    oblique.oblique = true;
    std::ranges::copy(likely_bodies(oblique, tried_bodies / 2), std::back_inserter(starts));
  }
  return starts;
}

}  // namespace rootecho::fit
