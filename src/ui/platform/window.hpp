#pragma once

#include <functional>
#include <span>
#include <string>

#include <imgui.h>

/// The canvas, its WebGL context and its input. Lengths are points: CSS pixels, times the zoom of large type.
namespace rootecho::ui::window {

/// False where the browser gives no WebGL 2.
[[nodiscard]] bool open();
void set_zoom(float zoom);
[[nodiscard]] float zoom();

/// Takes input, runs `draw` as one ImGui frame and shows it. True if input needs another frame.
bool draw_frame(const std::function<void()>& draw);
/// Runs `draw` as a frame of its own, off the screen, and hands the user the result as a PNG. Call between frames.
void save_frame(const std::string& file_name, ImVec2 size, const std::function<void()>& draw);

/// Rebuilds what a lost WebGL context took with it.
void restore_context();
/// Changes when the context is replaced: GL objects of an earlier one are gone.
[[nodiscard]] int context_number();

/// Where each finger is, in the order they came down.
[[nodiscard]] std::span<const ImVec2> fingers();

}  // namespace rootecho::ui::window
