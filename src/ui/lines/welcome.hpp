#pragma once

#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// The first screen: Open, and samples to try.
void draw_welcome(App& app, const ImRect& area);

}  // namespace rootecho::ui
