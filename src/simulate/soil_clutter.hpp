#pragma once

#include <span>

#include "project/scene.hpp"
#include "simulate/band.hpp"

namespace rootecho::simulate {

/// What uneven soil scatters back, as a response like those of fast_echo.hpp. Every point scatters once and weakly
/// (the Born approximation), along straight rays. It looks and weighs as clutter does, but is no match wave for wave.
[[nodiscard]] Spectra soil_clutter_response(const Scene& scene, std::span<const double> positions_m, const Band& band);

/// How the soil right under the antenna alters the direct wave from trace to trace, to first order.
[[nodiscard]] Spectra direct_wave_changes(const Scene& scene, std::span<const double> positions_m, const Band& band);

}  // namespace rootecho::simulate
