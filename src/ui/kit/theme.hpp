#pragma once

#include <imgui.h>

#include "project/colours.hpp"

namespace rootecho::ui {

struct Theme {
  /// Behind pictures.
  ImU32 background;
  ImU32 panel;
  /// Buttons and fields.
  ImU32 raised;
  ImU32 line;
  ImU32 text;
  ImU32 muted;
  ImU32 accent;
  /// Text on the accent.
  ImU32 on_accent;
  ImU32 warning;
  ImU32 danger;
  /// A second series beside the accent.
  ImU32 info;
};

/// The least height and width of anything that is touched.
inline constexpr float touch_size = 44;
inline constexpr float gap = 8;
inline constexpr float padding = 14;
inline constexpr float rounding = 9;
inline constexpr float bar_height = 56;

inline constexpr float small_type = 12.5F;
inline constexpr float body_type = 14.5F;
inline constexpr float heading_type = 17;
inline constexpr float title_type = 24;

[[nodiscard]] constexpr ImU32 rgb(unsigned hex) { return IM_COL32(hex >> 16, (hex >> 8) & 0xFF, hex & 0xFF, 0xFF); }
[[nodiscard]] constexpr ImU32 colour_of(Paint paint) {
  return IM_COL32(paint.red, paint.green, paint.blue, paint.alpha);
}
[[nodiscard]] inline ImU32 colour_at(ColourMap map, double level) { return colour_of(paint_at(map, level)); }
[[nodiscard]] ImU32 faded(ImU32 colour, float opacity);
[[nodiscard]] ImU32 mixed(ImU32 from, ImU32 to, float fraction);

[[nodiscard]] const Theme& theme();
/// Between frames. The light theme is for sunlight and paper.
void use_theme(bool light);

}  // namespace rootecho::ui
