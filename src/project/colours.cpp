#include "project/colours.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace rootecho {
namespace {

constexpr int stop_count = 9;

/// Viridis and magma are sampled from van der Walt and Smith's maps (CC0).
constexpr std::array<std::array<unsigned, stop_count>, colour_map_count> stops{{
    {0x000000, 0x1E1E1E, 0x3B3B3B, 0x585858, 0x777777, 0x979797, 0xB9B9B9, 0xDCDCDC, 0xFFFFFF},
    {0x0A2F66, 0x2467AE, 0x5EA1CE, 0xB2D3E6, 0xF7F6F3, 0xF6C3A5, 0xE07E5D, 0xB5302F, 0x640A1D},
    {0x060B10, 0x102431, 0x1E3D49, 0x37565B, 0x5C6E66, 0x8D8668, 0xC3A26C, 0xEBCB92, 0xFFF8E0},
    {0x440154, 0x472D7B, 0x3B528B, 0x2C728E, 0x21918C, 0x28AE80, 0x5EC962, 0xADDC30, 0xFDE725},
    {0x000004, 0x1C1044, 0x4F127B, 0x812581, 0xB5367A, 0xE55064, 0xFB8761, 0xFEC287, 0xFCFDBF},
}};

}  // namespace

Paint paint_at(ColourMap map, double level) {
  const double place = (level > 0 ? std::min(level, 1.0) : 0) * (stop_count - 1);
  const int below = std::min(static_cast<int>(place), stop_count - 2);
  const auto& colours = stops[std::to_underlying(map)];
  const auto channel = [&](int shift) {
    const double from = (colours[below] >> shift) & 0xFF, to = (colours[below + 1] >> shift) & 0xFF;
    return static_cast<std::uint8_t>(std::lround(std::lerp(from, to, place - below)));
  };
  return {channel(16), channel(8), channel(0)};
}

}  // namespace rootecho
