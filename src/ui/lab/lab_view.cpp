// The Lab workspace: a bar of activities, their pictures, and their panel.
#include <algorithm>
#include <array>

#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/lessons.hpp"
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
  std::optional<Link::Kind> opens;
};

class LabView final : public View {
 public:
  void update(App& app) override {
    std::string fragment = page::link_fragment();
    if (std::exchange(fragment_, fragment) == fragment) return;
    const auto link = read_link(fragment, static_cast<int>(lessons().size()));
    if (!link) app.tell(link.error());
    if (!link || !*link) return;
    showing_ = static_cast<int>(std::ranges::find(tabs_, (*link)->kind, &Tab::opens) - tabs_.begin());
    tabs_[showing_].activity->open(**link);
    app.place.workspace = workspace_name;
    app.place.side_open = true;
  }

  void draw(App& app) override {
    const Workspace layout = split_workspace(app, "", "panel");
    draw_tools(app, layout.tools);
    const Scope scope(showing_);
    Activity& activity = *tabs_[showing_].activity;
    activity.draw_pictures(app, layout.centre);
    if (layout.side) draw_side(app, activity, *layout.side);
  }

 private:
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
      segmented("Activities", showing_, names, std::min(widest_tabs, room.GetWidth() - 2 * touch_size - gap));
    } else if (const Popover menu{"Activities", button(tabs_[showing_].name, {"chevron-down"}), 220}) {
      for (int index = 0; index < std::ssize(tabs_); ++index) {
        if (menu_item(tabs_[index].name, tabs_[index].icon)) showing_ = index;
      }
    }
    place_at(cut_right(room, touch_size).Min);
    if (icon_button("Projector type", "a-large-small", app.place.large_type))
      app.place.large_type = !app.place.large_type;
    place_at(cut_right(room, touch_size).Min);
    draw_share();
  }

  void draw_share() {
    constexpr std::array explanations{"It holds the whole scene, so it needs no server.",
                                      "It holds this quiz, with the ground covered.", "It opens this lesson."};
    const bool pressed = icon_button("Share", "share-2");
    if (pressed) {
      const Link link = tabs_[showing_].activity->link().value_or(Link{Link::Kind::scene, own_.scene()});
      shared_kind_ = link.kind;
      shared_address_ = page::copy_link(fragment_of(link));
    }
    if (const Popover menu{"Share", pressed}) {
      heading("Link copied");
      note(explanations[std::to_underlying(shared_kind_)]);
      std::string address = shared_address_;
      text_field("Link", address);
    }
  }

  Experiment own_;
  std::array<Tab, 6> tabs_{Tab{"Build", "shovel", make_builder(own_), Link::Kind::scene},
                           Tab{"Waves", "waves", make_waves(own_)},
                           Tab{"Detect", "target", make_scoring(own_)},
                           Tab{"Stages", "layers", make_stepper(own_)},
                           Tab{"Lessons", "graduation-cap", make_lessons(), Link::Kind::lesson},
                           Tab{"Quiz", "trophy", make_quiz(own_), Link::Kind::quiz}};
  int showing_ = 0;
  std::string fragment_;
  Link::Kind shared_kind_ = Link::Kind::scene;
  std::string shared_address_;
};

const Registered<ViewEntry> entry{{Slot::workspace, workspace_name, "flask-conical", 40, make_view<LabView>}};
const Registered<Sample> card{{"The lab", "A simulator, six lessons and a quiz", "flask-conical", 40,
                               [](App& app) { app.place.workspace = workspace_name; }}};

}  // namespace
}  // namespace rootecho::ui::lab
