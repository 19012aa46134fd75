#pragma once

#include "ui/lab/lessons.hpp"

namespace rootecho::ui::lab {

/// Draws the step's aid over its pictures. The soil must have no layers.
void paint_aid(const LessonStep& step, const Attempt& now, const Drawn& drawn, Units units);

}  // namespace rootecho::ui::lab
