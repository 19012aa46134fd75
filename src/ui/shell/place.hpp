#pragma once

#include <optional>
#include <string>

#include "project/colours.hpp"
#include "radargram/target.hpp"

namespace rootecho::ui {

/// Where the user is, and how things look: what the next start returns to. It is not part of undo.
struct Place {
  std::string workspace = "Lines";
  std::string tab = "Targets";
  int line_id = 0;
  /// The part of the line that is in sight.
  std::optional<Box> view;
  /// The apex of the selected target, which outlives its number.
  std::optional<GridPoint> selected;

  bool light_theme = false;
  bool large_type = false;
  /// Empty follows the width of the screen.
  std::optional<bool> left_open;
  bool side_open = true;

  ColourMap colours = ColourMap::grey;
  double contrast = 1;
  bool raw = false;
  bool show_targets = true;
  bool show_trace = false;
};

}  // namespace rootecho::ui
