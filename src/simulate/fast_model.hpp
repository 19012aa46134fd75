#pragma once

#include "project/scene.hpp"
#include "radargram/radargram.hpp"

/// Whole lines from the fast model, in volts per metre for a current of one ampere. A scene must pass `check` first.
namespace rootecho::simulate {

/// What a radargram is the sum of.
struct Parts {
  bool direct_wave = true;
  bool layers = true;
  /// Stones, and the scatter of uneven soil.
  bool clutter = true;
  bool targets = true;
};

/// As a perfect instrument would record it.
[[nodiscard]] Radargram fast_field(const Scene& scene, Parts parts = {});

/// As the scene's instrument records it.
[[nodiscard]] Radargram fast_radargram(const Scene& scene);

}  // namespace rootecho::simulate
