#pragma once

#include "ui/lab/experiment.hpp"

namespace rootecho::ui::lab {

/// What can be changed in a scene. The first six are of the selected target.
enum class Knob {
  material,
  position,
  depth,
  diameter,
  target_permittivity,
  crossing,
  permittivity,
  conductivity,
  unevenness,
  stones,
  frequency,
  separation,
  height,
  length,
  time_window,
  noise,
  ringing,
  phase,
  gain,
  clipping,
  jitter,
  pace,
};

/// Draws a widget for each, and changes the experiment's scene by them.
void draw_knobs(Experiment& experiment, const std::vector<Knob>& knobs, Units units);

}  // namespace rootecho::ui::lab
