#pragma once

#include <imgui.h>

namespace rootecho::ui {

/// All read with any colour blindness. `diverging` is blue below zero and red above.
enum class ColourMap { grey, diverging, earth, viridis, magma };
inline constexpr int colour_map_count = 5;

/// `level` runs from 0 to 1.
[[nodiscard]] ImU32 colour_at(ColourMap map, double level);

}  // namespace rootecho::ui
