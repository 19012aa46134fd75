#pragma once

#include <optional>
#include <string>
#include <vector>

#include "radargram/axes.hpp"

namespace rootecho {

/// A length with its 90% range. Only `high` means "less than". Whatever is missing, `reason` explains.
struct Estimate {
  std::optional<double> value;
  std::optional<double> low;
  std::optional<double> high;
  std::string reason;
};

/// In the file's own grid.
struct Box {
  double left = 0;
  double top = 0;
  double right = 0;
  double bottom = 0;
};

enum class Method { automatic, segment, symmetry, rht, window, manual };
enum class Material { unknown, metal, non_metal };
/// What a person did to a target.
enum class Review { none, accepted, rejected, moved, added };
enum class VelocitySource { none, user, digs, waveforms, hyperbolas, focusing, header };

/// One buried object, placed at its top.
struct Target {
  /// From 1 along the line.
  int id = 0;
  GridPoint apex;
  Box box;
  /// The fitted hyperbola, for drawing.
  std::vector<GridPoint> curve;
  std::optional<double> position_m;
  Estimate depth_m;
  Estimate radius_m;
  std::optional<double> velocity_m_per_ns;
  /// From this target's shape alone; it exceeds the line's where the target is crossed obliquely.
  std::optional<double> apparent_velocity_m_per_ns;
  std::optional<double> apex_time_ns;
  /// Peak of the echo before any gain, in the file's units.
  double amplitude = 0;
  /// Delay of a second echo under the same apex.
  std::optional<double> echo_interval_ns;
  double confidence = 0;
  Material kind = Material::unknown;
  Method method = Method::automatic;
  Review review = Review::none;
  std::string note;
};

/// The targets of a line, and the values that their metres rest on.
struct Findings {
  std::vector<Target> targets;
  std::optional<double> velocity_m_per_ns;
  VelocitySource velocity_source = VelocitySource::none;
  /// Time zero, counted from the start of the record.
  double time_zero_ns = 0;
  double antenna_separation_m = 0;
  std::optional<double> frequency_mhz;
  /// Targets below this are not reported.
  double min_confidence = 0;
  std::vector<std::string> warnings;
};

}  // namespace rootecho
