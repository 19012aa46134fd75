#pragma once

#include <optional>
#include <string_view>

#include "ui/kit/layout.hpp"

namespace rootecho::ui {

/// What fingers or the mouse did to a picture in this frame.
struct Gesture {
  /// The finger, the mouse, or the middle of a pinch.
  ImVec2 pointer;
  /// Where the present touch began.
  ImVec2 start;
  /// A mouse is over the picture.
  bool hovering = false;
  /// A touch began in this frame: the moment to see whether it is on a handle.
  bool began = false;
  /// One finger or the mouse is down and has moved.
  bool dragging = false;
  /// The touch ended in this frame.
  bool ended = false;
  /// The movement of a drag or a pinch since the last frame.
  ImVec2 pan;
  /// The growth about `pointer` by pinch or wheel: overall, and for each axis by itself.
  float zoom = 1;
  ImVec2 stretch{1, 1};
  bool tapped = false;
  bool long_pressed = false;
};

/// Takes the touches on `area`. Buttons over the picture take precedence if they are made first or in a Panel.
[[nodiscard]] Gesture gesture(std::string_view label, const ImRect& area);

}  // namespace rootecho::ui
