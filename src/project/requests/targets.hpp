#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "project/line.hpp"

namespace rootecho {

/// A line's targets after the user's edits. Rejected targets are included, and marked.
/// The slow stages are cached, so a change of edits or threshold is answered at once.
struct FindTargets {
  static constexpr std::string_view name = "find_targets";
  struct Reply {
    Findings findings;
    /// For each target, the index of the edit that applies to it, or -1.
    std::vector<int> edit_of_target;
    /// Echoes that fell short of the default threshold, for a map to keep where they continue a path.
    std::vector<Target> faint;
    /// The two-way time at which the echoes sink into noise; empty if they last, or the traces cannot tell.
    std::optional<double> faded_ns;
  };
  LineRef line;
  Detection detection;
  std::vector<TargetEdit> edits;
};

/// The hyperbola whose apex is nearest a tap.
struct SnapToApex {
  static constexpr std::string_view name = "snap_to_apex";
  using Reply = PlacedCurve;
  LineRef line;
  GridPoint tap;
};

struct FileFindings {
  std::string file;
  int channel = 0;
  Findings findings;
};

/// The table of targets as CSV, without those that were rejected.
struct WriteTargets {
  static constexpr std::string_view name = "write_targets";
  using Reply = std::string;
  std::vector<FileFindings> lines;
};

}  // namespace rootecho
