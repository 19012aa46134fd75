#pragma once

#include "fit/solver.hpp"

namespace rootecho::fit {

/// How far an antenna's echoes may differ from those of a line source with the pulse of its direct wave, and what
/// they can then tell. See Body for the first four; a deviation of 0 holds a value.
struct AntennaModel {
  Prior phase{0, 0.15};
  Prior tilt{0, 0};
  Prior ringing{0, 0};
  Prior narrowing{0, 0};
  /// Whether the pulse is known. If not, it is learned from each echo, and all thin targets look alike: metal then
  /// stands for any of them.
  bool knows_pulse = true;
  /// Below this delay the echoes of a top and a far side merge.
  double resolved_delay_periods = 0.55;
  /// What the fit's own curvature misses: a fraction of the velocity, periods, and the radius's logarithm.
  double velocity_error = 0.008;
  double time_error_periods = 0.03;
  double radius_error = 0.07;
};

/// That of 2-D simulations. tests/bench/fit_ranges.cpp checks its errors on FDTD scenes.
inline constexpr AntennaModel line_source;

/// A line source with any beam, which is fitted to tell which of the other two recorded a line.
inline constexpr AntennaModel any_beam{.narrowing = {0, 3}};

/// A shielded dipole: its direct wave leaves by the side, and says little of the pulse that goes down. Its errors are
/// judged, not measured.
inline constexpr AntennaModel real_antenna{.phase = {0, 10},
                                           .tilt = {0, 1},
                                           .ringing = {0, 1},
                                           .narrowing = {2, 2},
                                           .knows_pulse = false,
                                           .resolved_delay_periods = 0.9,
                                           .velocity_error = 0.04,
                                           .time_error_periods = 0.12,
                                           .radius_error = 0.2};

}  // namespace rootecho::fit
