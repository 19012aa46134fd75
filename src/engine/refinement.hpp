#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "project/requests/waveform.hpp"

namespace rootecho::engine {

struct RefinedLine {
  /// Its targets are those of detected_targets, in the same order.
  Findings findings;
  std::vector<FitEvidence> evidence;
};

/// The detected targets after the waveform fit. Those under the usual threshold are not fitted, so that moving the
/// threshold never changes a result. Cached.
[[nodiscard]] Result<std::shared_ptr<const RefinedLine>> refined_targets(Engine& engine, const LineRef& line,
                                                                         Method method, Sought sought);

/// A target that a person placed, with a range for its depth, and the radius of a fit that agrees with its apex.
[[nodiscard]] Result<Target> measured_target(Engine& engine, const LineRef& line, Findings findings, Target placed);

}  // namespace rootecho::engine
