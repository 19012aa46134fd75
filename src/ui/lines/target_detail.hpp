#pragma once

#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// All that is known of the selected target, and what a person can say about it.
void draw_target_detail(App& app, const Target& target);

}  // namespace rootecho::ui
