#pragma once

#include "project/scene.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::simulate {

/// Lays the scene's instrument over a whole line from either solver, in the order that the signal meets its faults:
/// phase, ringing, jitter and coupling, then noise, gain and clipping. Walking speed is the solvers' business.
void apply_instrument(const Scene& scene, Radargram& radargram);

}  // namespace rootecho::simulate
