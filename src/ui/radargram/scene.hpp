#pragma once

#include <optional>

#include "radargram/target.hpp"
#include "radargram/units.hpp"
#include "ui/kit/gesture.hpp"
#include "ui/radargram/tiles.hpp"

namespace rootecho::ui {

/// A radargram as it lies on the screen in this frame, for drawing over it.
struct Scene {
  /// The picture, without its axes.
  ImRect area;
  const LineShape* shape = nullptr;
  /// The columns and rows at the edges of `area`.
  Box sight;
  /// Counted from the start of the record.
  double time_zero_ns = 0;
  Gesture gesture;

  [[nodiscard]] float screen_x(double column) const;
  [[nodiscard]] float screen_y(double row) const;
  [[nodiscard]] double column_at(float x) const;
  [[nodiscard]] double row_at(float y) const;
  [[nodiscard]] ImVec2 to_screen(GridPoint point) const;
  [[nodiscard]] GridPoint to_grid(ImVec2 place) const;
  /// After time zero, whether or not the recipe has moved that.
  [[nodiscard]] double time_ns(double row) const;
  [[nodiscard]] double row_at_time(double two_way_ns) const;
};

/// What the axes need beside the line's shape.
struct Scales {
  Units units = Units::metric;
  /// Without it there is no depth axis.
  std::optional<double> velocity_m_per_ns;
  double antenna_separation_m = 0;
  /// That of the targets, where fitting them has refined the line's own.
  std::optional<double> time_zero_ns;
};

/// Takes the room for the axes off `area`.
[[nodiscard]] ImRect inside_axes(ImRect area);
/// Distance below, depth on the left and time on the right; traces and samples where those are unknown.
void paint_axes(const Scene& scene, const Scales& scales);
/// Cross-hairs, with the place and amplitude under them.
void paint_read_out(const Scene& scene, const Scales& scales, ImVec2 pointer, std::span<const float> trace);
/// One trace as a wiggle, level with the picture.
void paint_trace(const Scene& scene, const ImRect& area, std::span<const float> trace, const Shading& shading);

enum class Emphasis { faint, normal, strong };
/// A hyperbola with its apex, legible over any colour map.
void paint_curve(const Scene& scene, const Target& target, ImU32 colour, Emphasis emphasis = Emphasis::normal);

/// Over a radargram these do not follow the theme, as the picture does not.
namespace ink {
inline constexpr ImU32 found = rgb(0xFFC23D);
inline constexpr ImU32 confirmed = rgb(0x5FF0B0);
inline constexpr ImU32 selected = rgb(0x5CD3FF);
inline constexpr ImU32 rejected = rgb(0xC4C9C6);
inline constexpr ImU32 shadow = rgb(0x0A0F0D);
}  // namespace ink

}  // namespace rootecho::ui
