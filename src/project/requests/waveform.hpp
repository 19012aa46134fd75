#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "project/requests/targets.hpp"

namespace rootecho {

/// A target's window, column after column: the data less its neighbours' echoes, and the fitted model.
struct WaveformPictures {
  int columns = 0;
  int rows = 0;
  std::vector<float> data;
  std::vector<float> model;
};

struct SizeAndSpeed {
  double radius_m = 0;
  double velocity_m_per_ns = 0;
};

/// What a target's size rests on. The pictures are empty where no model explains it.
struct FitEvidence {
  WaveformPictures pictures;
  double explained = 0;
  /// Empty for metal.
  std::optional<double> permittivity;
  /// Around the radii and velocities that this target alone allows.
  std::vector<SizeAndSpeed> outline;
};

/// A dig beside what the radar says when calibrated on the other digs only.
struct DigCheck {
  int target_id = 0;
  bool of_diameter = false;
  double dug_m = 0;
  double predicted_m = 0;
};

struct ExplainTarget {
  static constexpr std::string_view name = "explain_target";
  struct Reply {
    FitEvidence evidence;
    /// Of the whole line.
    std::vector<DigCheck> digs;
  };
  FindTargets search;
  int target_id = 0;
};

}  // namespace rootecho
