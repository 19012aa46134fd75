#pragma once

#include <span>

#include "project/edits.hpp"
#include "project/requests/waveform.hpp"

namespace rootecho::fit {

/// Scales a line's depths and velocity by the geometric mean of dug over estimated depth, and its radii likewise by
/// the dug diameters. `edit_of_target` pairs targets with edits. Gives each dig's error when it is left out.
std::vector<DigCheck> calibrate(Findings& findings, std::span<const TargetEdit> edits,
                                std::span<const int> edit_of_target);

}  // namespace rootecho::fit
