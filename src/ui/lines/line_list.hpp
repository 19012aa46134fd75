#pragma once

#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// The project's lines, each with its count of targets.
void draw_line_list(App& app, ImRect area);

}  // namespace rootecho::ui
