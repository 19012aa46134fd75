#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <imgui.h>
#include <imgui_internal.h>

#include "radargram/files.hpp"

/// Every widget has an unseen element over it in the page (web/page/controls.js). Keyboards, screen readers and
/// tests reach the canvas through these; for text and files they take the touch itself, as Safari demands.
namespace rootecho::ui::controls {

enum class Role { text, alert, button, toggle, slider, picture, field, number, lines, files, folder };

struct Control {
  Role role = Role::text;
  std::string label;
  std::string value;
  bool selected = false;
  bool enabled = true;
  bool operator==(const Control&) const = default;
};

/// What the user did to a control's element since the last frame.
struct Event {
  bool pressed = false;
  /// Arrow keys on a slider.
  int steps = 0;
  std::optional<std::string> typed;
  std::optional<std::vector<FileRef>> files;
  /// It took the focus, and should scroll into view.
  bool focused = false;
};

/// Places a control for this frame.
Event publish(ImGuiID id, const ImRect& area, Control control);
/// Text that was painted rather than laid out by a widget.
void publish_text(const ImRect& area, std::string_view words, Role role = Role::text);

/// Marks the controls published so far as out of reach where `area` lies over them.
void cover(const ImRect& area);

/// Where the page leaves an event for a control's next `publish`.
[[nodiscard]] Event& inbox(ImGuiID id);
[[nodiscard]] bool is_published(ImGuiID id);

/// A drag or wheel that began on a text field, and so never reached the canvas.
void add_scroll(ImVec2 place, float distance);
[[nodiscard]] float take_scroll(const ImRect& area);

/// Hands the frame's controls to the page. True if they changed, when the layout may need another frame to settle.
bool end_frame();
/// Forgets the controls of a frame that was not drawn on the screen.
void discard_frame();

}  // namespace rootecho::ui::controls
