#include "project/bars.hpp"

#include <cmath>

#include "radargram/text.hpp"

namespace rootecho {

std::string name_of(const BarLayer& layer) {
  constexpr double half_turn_deg = 180, square_within_deg = 5;
  if (layer.number == 0) return "In no layer";
  if (!layer.bearing_deg) return text("Layer {}", layer.number);
  const double from_x_deg = std::abs(*layer.bearing_deg - half_turn_deg / 2);
  if (from_x_deg < square_within_deg) return text("Layer {}, along x", layer.number);
  if (from_x_deg > half_turn_deg / 2 - square_within_deg) return text("Layer {}, along y", layer.number);
  return text("Layer {}, at {:.0f}° to y", layer.number, *layer.bearing_deg);
}

}  // namespace rootecho
