#pragma once

#include <functional>
#include <span>
#include <vector>

#include "project/requests/waveform.hpp"
#include "radargram/radargram.hpp"
#include "radargram/target.hpp"

namespace rootecho::fit {

/// A stretch of a line with what detection made of it.
struct Detected {
  /// With only each trace's mean removed.
  const Radargram& raw;
  /// From the start of the record; empty if the file has been stripped of it.
  std::optional<double> direct_wave_ns;
  /// Only its velocity and other values of the whole line are used.
  const Findings& findings;
  std::span<const Target> targets;
};

struct Refinement {
  /// Both have an entry for each detected target.
  std::vector<Target> targets;
  std::vector<FitEvidence> evidence;
  /// Empty where the waveforms had nothing to add.
  std::optional<double> velocity_m_per_ns;
};

/// Gives targets the depth and radius of a waveform fit, with 90% ranges. Where the model does not explain a target,
/// it keeps the depth of its hyperbola and has no radius.
[[nodiscard]] Refinement refine(const Detected& detected, const std::function<void(double)>& report_progress);

/// A target stays where a person put it. It takes the radius of its fit only if that found the same apex.
[[nodiscard]] Target measured_in_place(Target placed, const Target& fitted, const Findings& findings);

}  // namespace rootecho::fit
