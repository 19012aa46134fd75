#pragma once

#include <functional>
#include <memory>
#include <string_view>
#include <vector>

#include "project/registry.hpp"
#include "radargram/files.hpp"

struct ImRect;

namespace rootecho::ui {

class App;

/// A part of the page, with its own state. One of each is made at start-up.
class View {
 public:
  virtual ~View() = default;
  /// While it is showing, inside the panel of its slot.
  virtual void draw(App& /*app*/) {}
  /// Before every frame, showing or not.
  virtual void update(App& /*app*/) {}
  /// Removes from `files` those that it opens. Views of negative order are asked first, then the showing workspace;
  /// the rest are opened as lines.
  virtual void take_files(App& /*app*/, std::vector<FileRef>& /*files*/) {}
  /// A side tab that is showing may cut a part off the radargram's area, and draw there.
  virtual void share_picture(App& /*app*/, ImRect& /*area*/) {}
  /// A side tab that lays out panels of its own, instead of being a scrolling column.
  [[nodiscard]] virtual bool fills_panel() const { return false; }
};

enum class Slot {
  /// All of the page under the top bar.
  workspace,
  /// A tab beside the radargram.
  side_tab,
  /// A section under the selected target.
  target_detail,
  /// One icon button in the top bar.
  top_bar,
  /// Menu items.
  export_menu,
  main_menu,
};

/// `const Registered<ViewEntry> entry{{Slot::workspace, "Map", "map", 20, make_view<MapView>}};`
struct ViewEntry {
  Slot slot = Slot::workspace;
  std::string_view name;
  std::string_view icon;
  int order = 0;
  std::unique_ptr<View> (*make)() = nullptr;
};

template <class Kind>
[[nodiscard]] std::unique_ptr<View> make_view() {
  return std::make_unique<Kind>();
}

/// Something to try, offered on the first screen.
struct Sample {
  std::string_view title;
  std::string_view description;
  std::string_view icon;
  int order = 0;
  std::function<void(App&)> open;
};

}  // namespace rootecho::ui
