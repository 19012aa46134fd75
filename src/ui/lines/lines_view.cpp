#include "ui/kit/buttons.hpp"
#include "ui/lines/welcome.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

void draw_side_tabs(App& app, ImRect area) {
  constexpr float widest_column = 560;
  const auto tabs = app.views(Slot::side_tab);
  if (tabs.empty()) return;
  std::vector<std::string> names;
  int chosen = 0;
  for (const PlacedView* tab : tabs) {
    if (tab->entry.name == app.place.tab) chosen = static_cast<int>(names.size());
    names.emplace_back(tab->entry.name);
  }
  const float margin = std::max(padding, std::floor((area.GetWidth() - widest_column) / 2));
  {
    const Panel bar("tabs", cut_top(area, bar_height), {0, {margin, toolbar().margin.y}, false});
    if (segmented("Tabs", chosen, names)) app.place.tab = names[chosen];
  }
  View& view = *tabs[chosen]->view;
  const Panel body(names[chosen], area,
                   view.fills_panel() ? PanelStyle{0, {0, 0}, false} : PanelStyle{0, {margin, gap}});
  view.draw(app);
}

class LinesView final : public View {
 public:
  void draw(App& app) override {
    const Line* line = app.line();
    if (line == nullptr) {
      draw_welcome(app, available());
      return;
    }
    const Workspace layout = split_workspace(app, "lines", "panel");
    if (layout.left) {
      const Panel panel("lines", *layout.left);
      for (const Line& listed : app.project().lines) {
        const Scope scope(listed.id);
        if (list_item(name_of(app.project(), listed), {.selected = &listed == line})) app.select(listed.id);
      }
    }
    picture_.show(app.engine, line_ref(app.project(), *line));
    picture_.draw(layout.centre, radargram_style(app, app.findings()));
    if (layout.side) draw_side_tabs(app, *layout.side);
  }

 private:
  RadargramView picture_;
};

const Registered<ViewEntry> entry{{Slot::workspace, "Lines", "audio-waveform", 10, make_view<LinesView>}};

}  // namespace
}  // namespace rootecho::ui
