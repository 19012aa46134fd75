#include "ui/platform/controls.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include <emscripten/val.h>
#include <magic_enum/magic_enum.hpp>

#include "ui/platform/page.hpp"
#include "ui/platform/window.hpp"

namespace rootecho::ui::controls {
namespace {

using emscripten::val;

struct Placed {
  ImGuiID id = 0;
  Control control;
  /// In CSS pixels: the whole control, and the part that scrolling has not hidden.
  ImVec4 area;
  ImVec4 visible;
  /// Under a popover.
  bool covered = false;
  bool operator==(const Placed&) const = default;
};

std::vector<Placed> this_frame;
std::vector<Placed> last_frame;
std::map<ImGuiID, Event> events;
ImVec2 scroll_place;
float scroll_distance = 0;

ImVec4 css_pixels(const ImRect& area) { return area.ToVec4() * window::zoom(); }

val to_script(const ImVec4& area) { return val::array(std::vector{area.x, area.y, area.z, area.w}); }

val to_script(const Placed& placed) {
  val object = val::object();
  object.set("id", placed.id);
  object.set("role", std::string(magic_enum::enum_name(placed.control.role)));
  object.set("label", placed.control.label);
  object.set("value", placed.control.value);
  object.set("selected", placed.control.selected);
  object.set("enabled", placed.control.enabled);
  object.set("covered", placed.covered);
  object.set("area", to_script(placed.area));
  object.set("visible", to_script(placed.visible));
  return object;
}

}  // namespace

Event publish(ImGuiID id, const ImRect& area, Control control) {
  ImRect visible = area;
  visible.ClipWithFull(ImGui::GetCurrentWindow()->ClipRect);
  const bool covered = GImGui->OpenPopupStack.Size > GImGui->BeginPopupStack.Size;
  this_frame.push_back({id, std::move(control), css_pixels(area), css_pixels(visible), covered});
  const auto entry = events.extract(id);
  if (!entry) return {};
  if (entry.mapped().focused) {
    ImGui::ScrollToRect(ImGui::GetCurrentWindow(), area, ImGuiScrollFlags_KeepVisibleEdgeY);
    // The panel moves in the next frame.
    page::request_frame();
  }
  return std::move(entry.mapped());
}

void publish_text(const ImRect& area, std::string_view words, Role role) {
  // Text has no identity but its turn in the frame.
  const auto turn = std::ranges::count(this_frame, role, [](const Placed& placed) { return placed.control.role; });
  const std::array<std::ptrdiff_t, 2> identity{std::to_underlying(role), turn};
  publish(ImHashData(identity.data(), sizeof identity), area, {role, std::string(words)});
}

void cover(const ImRect& area) {
  const ImRect over(css_pixels(area));
  for (Placed& placed : this_frame)
    placed.covered = placed.covered || over.Contains(ImRect(placed.visible).GetCenter());
}

Event& inbox(ImGuiID id) { return events[id]; }

bool is_published(ImGuiID id) { return std::ranges::contains(last_frame, id, &Placed::id); }

void add_scroll(ImVec2 place, float distance) {
  scroll_place = place / window::zoom();
  scroll_distance += distance / window::zoom();
}

float take_scroll(const ImRect& area) { return area.Contains(scroll_place) ? std::exchange(scroll_distance, 0) : 0; }

bool end_frame() {
  events.clear();
  scroll_distance = 0;
  const bool changed = this_frame != last_frame;
  if (changed) {
    // An unchanged control crosses to the page as its id alone.
    val list = val::array();
    for (const Placed& placed : this_frame) {
      list.call<void>("push", std::ranges::contains(last_frame, placed) ? val(placed.id) : to_script(placed));
    }
    page::host().call<void>("placeControls", list);
  }
  last_frame = std::exchange(this_frame, {});
  return changed;
}

void discard_frame() { this_frame.clear(); }

}  // namespace rootecho::ui::controls
