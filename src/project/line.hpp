#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/edits.hpp"
#include "project/settings.hpp"
#include "project/site.hpp"
#include "radargram/files.hpp"

namespace rootecho {

/// All that the engine needs to read and process one line.
struct LineRef {
  FileGroup files;
  int channel = 0;
  /// "auto", "none" or steps.
  std::string recipe = "auto";
  Settings settings;
  /// A ring whose last trace lies at its first, so that its echoes run on across the seam.
  bool closed = false;
};

/// One channel of one file, as a project holds it.
struct Line {
  /// Never reused within a project.
  int id = 0;
  FileGroup files;
  int channel = 0;
  /// Replaces the project's.
  std::optional<std::string> recipe;
  /// Laid over the project's.
  Settings settings;
  std::vector<TargetEdit> edits;
  /// The name of the tree or plot that it belongs to; empty where the project has only one.
  std::string tree;
  /// None until it is placed; several once it is split.
  std::vector<Placement> placements;
};

}  // namespace rootecho
