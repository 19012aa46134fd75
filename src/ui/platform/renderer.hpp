#pragma once

#include <imgui.h>

/// Draws ImGui's lists. Its own OpenGL backend only keeps the font textures here: before drawing it reads back the
/// GL state, and in a browser each such read waits for the graphics process to finish the last frame.
namespace rootecho::ui::renderer {

/// At start-up, and after a lost context.
void create_objects();
void draw(const ImDrawData& frame);

/// A program that takes ImGui's vertices and the uniform `display_size`.
[[nodiscard]] unsigned link_program(const char* fragment_source);

}  // namespace rootecho::ui::renderer
