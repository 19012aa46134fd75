#pragma once

#include <vector>

#include "fit/waveform/catalogue.hpp"
#include "fit/waveform/line_fit.hpp"

/// Which bodies a fit starts from, and which of them a line can support.
namespace rootecho::fit {

/// Such an echo is mostly in the background, until it has been subtracted.
[[nodiscard]] bool fills_line(const Hyperbola& curve, const Echoes& echoes);

[[nodiscard]] bool is_wide(const Body& body, const Echoes& echoes);

/// Whether the line holds a body's far side, or an arm out to 45 degrees. Nothing less tells radius from velocity.
[[nodiscard]] bool shows_size(const Body& body, const Echoes& echoes);

/// What a body costs beyond its misfit. As its strength is free, one that hardly differs from the soil could mimic
/// any pulse; and where the pulse is unknown, two echoes always match better than one.
[[nodiscard]] double doubt(const Body& body, const Echoes& echoes, const AntennaModel& antenna);

[[nodiscard]] std::vector<Body> starts_of(const Guess& guess, const Catalogue& catalogue, const Echoes& echoes,
                                          const AntennaModel& antenna);

}  // namespace rootecho::fit
