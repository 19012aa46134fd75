// The Lines workspace: the radargram, with lines on the left and tabs on the right.
#include <algorithm>
#include <array>

#include "project/requests/files.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/query.hpp"
#include "ui/lines/line_list.hpp"
#include "ui/lines/overlay.hpp"
#include "ui/lines/overview.hpp"
#include "ui/lines/review.hpp"
#include "ui/lines/welcome.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

void draw_side_tabs(App& app, ImRect area) {
  constexpr float widest_column = 560;
  const auto tabs = app.views(Slot::side_tab);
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

void draw_colour_maps(ColourMap& chosen) {
  constexpr std::array names{"Grey", "Blue and red", "Earth", "Viridis", "Magma"};
  const float width = share(colour_map_count);
  for (int index = 0; index < colour_map_count; ++index) {
    if (index > 0) same_line();
    const ImRect area = reserve(touch_size, width);
    const ColourMap map{index};
    if (pressable(area, {controls::Role::button, names[index], {}, map == chosen}).pressed) chosen = map;
    paint_colour_bar(inset(area, 5, 5), map);
    outline(area, map == chosen ? theme().accent : theme().line, rounding - 2, map == chosen ? 2 : 1);
  }
}

void draw_display_menu(Place& place) {
  note("Colours");
  draw_colour_maps(place.colours);
  slider("Contrast", place.contrast,
         {.low = 0.25, .high = 64, .shown = figures(place.contrast, 2) + "×", .logarithmic = true});
  toggle("Targets over the picture", place.show_targets);
  toggle("Trace view", place.show_trace);
}

void follow_keys(App& app) {
  if (ImGui::GetIO().KeyMods != 0) return;
  if (ImGui::IsKeyPressed(ImGuiKey_RightArrow)) select_neighbour(app, 1);
  if (ImGui::IsKeyPressed(ImGuiKey_LeftArrow)) select_neighbour(app, -1);
  if (ImGui::IsKeyPressed(ImGuiKey_N, false)) select_next_doubtful(app);
  const Target* target = app.selected_target();
  if (target == nullptr) return;
  if (ImGui::IsKeyPressed(ImGuiKey_A, false)) toggle_accepted(app, *target);
  if (ImGui::IsKeyPressed(ImGuiKey_Delete, false) || ImGui::IsKeyPressed(ImGuiKey_Backspace, false))
    toggle_rejected(app, *target);
}

class LinesView final : public View {
 public:
  void draw(App& app) override {
    if (app.line() == nullptr) {
      draw_welcome(app, available());
      return;
    }
    follow_keys(app);
    Workspace layout =
        split_workspace(app, "lines", "panel", app.project().lines.size() > 1 ? LeftPanel::needed : LeftPanel::spare);
    if (layout.left) draw_line_list(app, *layout.left);
    for (const PlacedView* tab : app.views(Slot::side_tab)) {
      if (layout.side && tab->entry.name == app.place.tab) tab->view->share_picture(app, layout.centre);
    }
    picture_.view = app.place.view;
    const int line_id = app.place.line_id;
    draw_tools(app, layout.tools);
    draw_picture(app, layout.centre);
    if (app.place.line_id == line_id) app.place.view = picture_.view;
    if (layout.side) draw_side_tabs(app, *layout.side);
  }

 private:
  void draw_tools(App& app, const ImRect& area) {
    constexpr float labelled_width = 560, width_for_zoom = 440;
    const Panel panel("tools", area, {0, {0, toolbar().margin.y}, false});
    ImRect room = available();
    if (int raw = app.place.raw ? 1 : 0;
        segmented("Data", raw, {"Processed", "Raw"}, std::min(164.0F, room.GetWidth() - 3 * touch_size))) {
      app.place.raw = raw == 1;
    }
    same_line(gap / 2);
    const ButtonStyle add{"plus", Look::quiet, 0, overlay_.adding, true, area.GetWidth() < labelled_width};
    if (button("Add target", add)) {
      overlay_.adding = !overlay_.adding;
      app.place.show_targets = true;
    }
    const auto next = [&](std::string_view label, std::string_view icon) {
      place_at(cut_right(room, touch_size).Min);
      return icon_button(label, icon);
    };
    if (const Popover menu{"Display", next("Display", "contrast")}) draw_display_menu(app.place);
    if (next("Show the whole line", "maximize")) picture_.show_all();
    if (area.GetWidth() < width_for_zoom) return;
    if (next("Zoom in", "zoom-in")) picture_.zoom(2);
    if (next("Zoom out", "zoom-out")) picture_.zoom(0.5);
  }

  void draw_picture(App& app, ImRect area) {
    constexpr int long_line_traces = 1500;
    constexpr float overview_height = 34;
    picture_.show(app.engine, shown_line(app));
    reveal_selection(app);
    RadargramStyle style = radargram_style(app, app.findings());
    style.show_trace = app.place.show_trace;
    style.pans = !overlay_.holds_handle();
    const bool is_long = picture_.shape() != nullptr && picture_.shape()->traces > long_line_traces;
    const ImRect below = cut_bottom(area, is_long ? overview_height : 0);
    const auto scene = picture_.draw(area, style);
    if (!scene) return;
    if (is_long)
      draw_overview({scene->area.Min.x, below.Min.y, scene->area.Max.x, below.Max.y}, *scene, app.findings(), picture_);
    const Line& line = *app.line();
    const RecordingInfo* file =
        file_.update(app.engine, {line.files, line_ref(app.project(), line).settings}, {Urgency::interactive});
    if (file != nullptr && !file_.busy() && line.channel < std::ssize(file->channels)) {
      paint_marks(*scene, file->channels[line.channel].marks);
    }
    const ImRect title(scene->area.Min.x, area.Min.y, scene->area.Max.x, scene->area.Min.y - gap);
    paint_text(inset(title, 2 * padding, 0), name_of(app.project(), line), {small_type, 0, true}, align::centre);
    overlay_.draw(app, *scene);
  }

  /// Once for each new selection, so that the user can pan away from it.
  void reveal_selection(const App& app) {
    if (!app.place.selected || picture_.shape() == nullptr) return;
    std::string selection = to_wire(app.place.line_id, app.place.selected);
    if (std::exchange(revealed_, selection) != selection) picture_.reveal(*app.place.selected);
  }

  RadargramView picture_;
  TargetOverlay overlay_;
  Query<DescribeFile> file_;
  std::string revealed_;
};

const Registered<ViewEntry> entry{{Slot::workspace, "Lines", "audio-waveform", 10, make_view<LinesView>}};

}  // namespace
}  // namespace rootecho::ui
