#pragma once

#include <cstdint>

namespace rootecho {

struct Paint {
  std::uint8_t red = 0;
  std::uint8_t green = 0;
  std::uint8_t blue = 0;
  std::uint8_t alpha = 255;
};

/// All read with any colour blindness. `diverging` is blue below zero and red above.
enum class ColourMap { grey, diverging, earth, viridis, magma };
inline constexpr int colour_map_count = 5;

/// `level` runs from 0 to 1.
[[nodiscard]] Paint paint_at(ColourMap map, double level);

}  // namespace rootecho
