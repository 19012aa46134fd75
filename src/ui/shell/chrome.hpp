#pragma once

#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// The whole page: the top bar, the showing workspace, and messages over it.
void draw_chrome(App& app, ImRect area);
void draw_messages(App& app);

/// A root under its hyperbola.
void paint_logo(ImVec2 centre, float size);
/// In their order.
[[nodiscard]] std::vector<Sample> samples();

}  // namespace rootecho::ui
