#pragma once

#include <optional>
#include <span>
#include <vector>

#include "detect/echo.hpp"

namespace rootecho::detect {

/// Whether two echoes come from one object. Seen from any side a cylinder is the same, so the echoes from its far
/// side, their multiples and the antenna's ringing all repeat the shape of the first. Another object below has a
/// flatter hyperbola, as befits its depth.
[[nodiscard]] bool from_one_object(const Echo& one, const Echo& other, const EchoImage& image);

struct Top {
  double time_ns = 0;
  /// From the top to the strongest later echo.
  std::optional<double> echo_interval_ns;
};

/// The first pulse with the shape of `curve`, at it or above it. A root's top is often several times fainter than
/// its far side, or merged with it. `image` must hold the object's echoes and should hold no others.
[[nodiscard]] Top find_top(const EchoImage& image, const fit::Hyperbola& curve, double latest_ns, float clutter);

}  // namespace rootecho::detect
