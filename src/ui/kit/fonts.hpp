#pragma once

#include <string_view>

#include <imgui.h>

namespace rootecho::ui {

/// Once, after ImGui has started.
void load_fonts();
[[nodiscard]] ImFont* text_font(bool bold);
[[nodiscard]] ImFont* icon_font();
/// By its Lucide name, which icons.txt must list.
[[nodiscard]] ImWchar icon_code(std::string_view name);

}  // namespace rootecho::ui
