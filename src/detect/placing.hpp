#pragma once

#include "detect/echo_image.hpp"
#include "project/edits.hpp"

/// Hyperbolas that a person places.
namespace rootecho::detect {

/// The hyperbola whose apex is nearest a tap; the tap itself where there is none.
[[nodiscard]] PlacedCurve snapped(const EchoImage& image, GridPoint tap);

/// The target with its apex exactly there, still to be located: see findings.hpp.
[[nodiscard]] Target placed(const EchoImage& image, const PlacedCurve& placed_curve,
                            std::optional<double> velocity_m_per_ns);

}  // namespace rootecho::detect
