#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "project/line.hpp"

namespace rootecho::engine {

/// Every candidate of a line down to a confidence of 0.01, sorted along it, with `min_confidence` set to the
/// threshold that suits what is sought. Cached; a long line is searched in sections.
[[nodiscard]] Result<std::shared_ptr<const Findings>> detected_targets(Engine& engine, const LineRef& line,
                                                                       Method method, Sought sought);

/// The target of a hyperbola that a person placed, with its depth from the velocity of `findings`.
[[nodiscard]] Result<Target> placed_target(Engine& engine, const LineRef& line, const Findings& findings,
                                           const PlacedCurve& curve);

}  // namespace rootecho::engine
