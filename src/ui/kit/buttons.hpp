#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/files.hpp"
#include "ui/kit/layout.hpp"
#include "ui/platform/controls.hpp"

/// Widgets that are pressed. Each returns true on the frame it is pressed or changes its value.
namespace rootecho::ui {

enum class Look { plain, primary, quiet, danger, menu };

struct ButtonStyle {
  /// A name from icons.txt.
  std::string_view icon;
  Look look = Look::plain;
  /// 0 fits the label; a menu's entries always fill the row.
  float width = 0;
  bool selected = false;
  bool enabled = true;
  /// The label is then a tooltip.
  bool icon_only = false;
};

struct Press {
  bool pressed = false;
  bool hovered = false;
  bool held = false;
  controls::Event event;
};

/// Makes a rectangle act as a button, for widgets that paint themselves.
Press pressable(const ImRect& area, controls::Control control);
/// The shade that answers a hover or a touch.
void paint_feedback(const ImRect& area, const Press& press, float radius = rounding);

[[nodiscard]] float button_width(std::string_view label, const ButtonStyle& style = {});
bool button(std::string_view label, const ButtonStyle& style = {});
bool icon_button(std::string_view label, std::string_view icon, bool selected = false, bool enabled = true);
/// A row of a popover, which it closes.
bool menu_item(std::string_view label, std::string_view icon = {}, bool enabled = true);

enum class Pick { files, folder };
/// Opens the device's picker; gives the files on the frame that they have been stored, zips unpacked.
[[nodiscard]] std::optional<std::vector<FileRef>> file_button(std::string_view label, Pick pick,
                                                              const ButtonStyle& style = {});

bool toggle(std::string_view label, bool& on, float width = full_width);
/// A few options side by side. The label is not shown.
bool segmented(std::string_view label, int& chosen, const std::vector<std::string>& options, float width = full_width);
/// The label on the left, and a menu of options on the right.
bool choice(std::string_view label, int& chosen, const std::vector<std::string>& options, float width = full_width);

/// `segmented` or `choice` for an enumeration, with the options in its order.
template <class Enum>
  requires std::is_enum_v<Enum>
bool segmented(std::string_view label, Enum& value, const std::vector<std::string>& options, float width = full_width) {
  int chosen = static_cast<int>(value);
  const bool changed = segmented(label, chosen, options, width);
  value = static_cast<Enum>(chosen);
  return changed;
}
template <class Enum>
  requires std::is_enum_v<Enum>
bool choice(std::string_view label, Enum& value, const std::vector<std::string>& options, float width = full_width) {
  int chosen = static_cast<int>(value);
  const bool changed = choice(label, chosen, options, width);
  value = static_cast<Enum>(chosen);
  return changed;
}

/// A heading that shows or hides what follows. True while open.
bool fold(std::string_view label, bool open_at_first = false);

struct ListItem {
  std::string_view detail;
  std::string_view icon;
  /// A count or state, on the right.
  std::string_view badge;
  bool selected = false;
  /// On a plate of its own, like a card.
  bool raised = false;
  float width = full_width;
};
inline constexpr float list_item_height = 56;
bool list_item(std::string_view title, const ListItem& item = {});

}  // namespace rootecho::ui
