// The Lab workspace: a bar of activities, their pictures, and their panel.
#include <algorithm>
#include <array>

#include "ui/kit/buttons.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/invitation.hpp"
#include "ui/lab/lessons.hpp"
#include "ui/lab/memory.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui::lab {
namespace {

constexpr std::string_view workspace_name = "Lab";

struct Tab {
  std::string name;
  std::string_view icon;
  std::unique_ptr<Activity> activity;
  /// The links that it opens.
  std::optional<LabLink::Kind> opens;
};

class LabView final : public View {
 public:
  LabView() { showing_.tab = std::clamp(showing_.tab, 0, static_cast<int>(tabs_.size()) - 1); }

  void update(App& app) override {
    const auto link = read_link(page::take_link(), static_cast<int>(lessons().size()));
    if (!link) app.tell(link.error());
    if (!link || !*link) return;
    showing_.tab = static_cast<int>(std::ranges::find(tabs_, (*link)->kind, &Tab::opens) - tabs_.begin());
    activity().open(**link);
    invitation_.reset();
    app.place.workspace = workspace_name;
    app.place.side_open = true;
  }

  void draw(App& app) override {
    if (!invitation_) {
      draw_activity(app);
    } else if (!invitation_->draw(available())) {
      invitation_.reset();
    }
    showing_.keep();
    for (const Tab& tab : tabs_) tab.activity->keep();
  }

 private:
  [[nodiscard]] Activity& activity() { return *tabs_[showing_.tab].activity; }

  void draw_activity(App& app) {
    constexpr float phone_width = 600, short_panel_height = 196;
    const bool is_short = activity().has_short_panel() && available().GetWidth() < phone_width;
    Workspace layout = split_workspace(app, "", is_short ? "" : "panel");
    if (is_short) fill(layout.side.emplace(cut_bottom(layout.centre, short_panel_height)), theme().panel);
    draw_tools(app, layout.tools);
    const Scope scope(showing_.tab);
    activity().draw_pictures(app, layout.centre);
    if (layout.side) draw_side(app, activity(), *layout.side);
  }

  static void draw_side(App& app, Activity& activity, ImRect area) {
    constexpr float widest_column = 560;
    const float margin = std::max(padding, std::floor((area.GetWidth() - widest_column) / 2));
    const bool has_footer = activity.has_footer();
    const ImRect footer = cut_bottom(area, has_footer ? bar_height + gap : 0);
    {
      const Scope scope(activity.panel_page());
      const Panel panel("panel", area, {.margin = {margin, padding}});
      activity.draw_panel(app);
    }
    if (!has_footer) return;
    canvas().AddLine(footer.Min, footer.GetTR(), theme().line);
    const Panel panel("footer", footer, {0, {margin, (footer.GetHeight() - touch_size) / 2}, false});
    activity.draw_footer(app);
  }

  void draw_tools(App& app, const ImRect& area) {
    constexpr float width_for_tabs = 470, widest_tabs = 520;
    const Panel panel("tools", area, toolbar());
    ImRect room = available();
    if (area.GetWidth() >= width_for_tabs) {
      std::vector<std::string> names;
      names.reserve(tabs_.size());
      for (const Tab& tab : tabs_) names.push_back(tab.name);
      segmented("Activities", showing_.tab, names, std::min(widest_tabs, room.GetWidth() - 2 * touch_size - gap));
    } else if (const Popover menu{"Activities", button(tabs_[showing_.tab].name, {"chevron-down"}), 220}) {
      for (int index = 0; index < std::ssize(tabs_); ++index) {
        if (menu_item(tabs_[index].name, tabs_[index].icon)) showing_.tab = index;
      }
    }
    place_at(cut_right(room, touch_size).Min);
    if (icon_button("Projector type", "a-large-small", app.place.large_type))
      app.place.large_type = !app.place.large_type;
    place_at(cut_right(room, touch_size).Min);
    if (icon_button("Share", "qr-code"))
      invitation_.emplace(activity().link().value_or(LabLink{LabLink::Kind::scene, own_.scene()}));
  }

  Experiment own_;
  std::array<Tab, 6> tabs_{Tab{"Build", "shovel", make_builder(own_), LabLink::Kind::scene},
                           Tab{"Waves", "waves", make_waves(own_)},
                           Tab{"Detect", "target", make_scoring(own_)},
                           Tab{"Stages", "layers", make_stepper(own_)},
                           Tab{"Lessons", "graduation-cap", make_lessons(), LabLink::Kind::lesson},
                           Tab{"Quiz", "trophy", make_quiz(own_), LabLink::Kind::quiz}};
  Remembered<TabMemory> showing_{"lab tab"};
  std::optional<Invitation> invitation_;
};

const Registered<ViewEntry> entry{{Slot::workspace, workspace_name, "flask-conical", 40, make_view<LabView>}};
const Registered<Sample> card{{"The lab", "A simulator, six lessons and a quiz", "flask-conical", 40,
                               [](App& app) { app.place.workspace = workspace_name; }}};

}  // namespace
}  // namespace rootecho::ui::lab
