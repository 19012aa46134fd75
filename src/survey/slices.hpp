#pragma once

#include <span>

#include "project/plan.hpp"
#include "project/tree_map.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::survey {

/// Migrates a cleaned stretch, and adds its columns from `first` up to `end` to a profile.
void extend_profile(DepthProfile& profile, Radargram cleaned, int first, int end, double velocity_m_per_ns,
                    double slice_m);

/// Echo strength over the plan at one depth.
struct DepthSlice {
  Bounds bounds;
  int columns = 0;
  int rows = 0;
  /// From 0 to 1, row after row from the north; negative where nothing was surveyed.
  std::vector<float> strengths;
};

/// Interpolates across from line to line. Empty where no line reaches that slice.
[[nodiscard]] DepthSlice depth_slice(const TreeMap& map, std::span<const DepthProfile> profiles, int slice);

}  // namespace rootecho::survey
