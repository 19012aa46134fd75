#pragma once

#include "cassava/window.hpp"

/// The texture of the echoes in one band of depth. Undisturbed soil returns flat layers, and storage roots break them
/// into the dipping flanks of hyperbolas. No measure is kept or dropped for how well it predicts: training weighs them.
namespace rootecho::cassava {

/// A block needs this many slices.
inline constexpr int fewest_texture_slices = 6;

/// Each name reads "<family>," or "<family>, <detail>,".
void add_texture(const Block& raw, Measures& found);

}  // namespace rootecho::cassava
