#pragma once

#include <span>

#include "project/scene.hpp"
#include "simulate/band.hpp"

namespace rootecho::simulate {

/// What uneven soil scatters back, as a response like those of fast_echo.hpp. Every point scatters once and weakly
/// (the Born approximation), along straight rays. It looks and weighs as clutter does, but is no match wave for wave.
[[nodiscard]] Spectra soil_clutter_response(const Scene& scene, std::span<const double> positions_m, const Band& band);

}  // namespace rootecho::simulate
