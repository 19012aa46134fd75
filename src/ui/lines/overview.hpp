#pragma once

#include "ui/radargram/radargram_view.hpp"

namespace rootecho::ui {

/// The whole of a long line as a bar: its targets, and the part in sight, which a tap or drag moves.
void draw_overview(const ImRect& area, const Scene& scene, const Findings* findings, RadargramView& picture);

/// The operator's marks, along the top of the picture.
void paint_marks(const Scene& scene, std::span<const int> marks);

}  // namespace rootecho::ui
