// The Map workspace: the plan over the radargram or the trench's wall, with lines on the left and tabs on the right.
#include <algorithm>

#include "project/study_files.hpp"
#include "project/study_run.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/lines/line_list.hpp"
#include "ui/lines/overlay.hpp"
#include "ui/map/live_survey.hpp"
#include "ui/map/plan_view.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

enum class Tab { layout, site, roots, trench, report };

void draw_nothing_open(App& app) {
  const Panel panel("empty", available());
  empty_state("map", "No lines to map", "Open the folder of a survey. A layout.csv in it places the lines at once.");
  if (auto files = file_button("Open a folder", Pick::folder, {"folder-open", Look::primary, full_width})) {
    app.open(std::move(*files));
  }
}

std::string limits_caption(const TreeMap& map, const LengthUnit& unit) {
  const std::string hidden = map.sought == Sought::rebar ? "what lies under a bar is hidden"
                                                         : text("thinnest {} shown {}", wording_of(map.sought).object,
                                                                length_text(map.thinnest_root_m, unit));
  return text("Not seen is not absent: the signal reaches {}; {}.", length_text(map.depth_reached_m, unit), hidden);
}

/// The slice at the median depth of the targets.
int busiest_slice(const TreeMap* map) {
  if (map == nullptr || map->targets.empty() || map->density.bands.empty()) return 0;
  std::vector<double> depths_m;
  depths_m.reserve(map->targets.size());
  for (const MapTarget& placed : map->targets) depths_m.push_back(placed.target.depth_m.value.value_or(0));
  const int slices = static_cast<int>(map->density.bands.size()) * slices_per_band;
  return std::clamp(static_cast<int>(median(depths_m) / map->density.band_m * slices_per_band), 0, slices - 1);
}

Job save_view(App& app, DrawMap view, std::string name) {
  view.style.units = app.project().units;
  auto files = co_await ask(app.engine, WriteView{view});
  if (files) files = co_await stamped(app.engine, app.project(), std::move(*files), view.map.tree.name);
  if (!files) co_return failure(files);
  page::download(name, std::ranges::find(*files, name, &OutputFile::name)->bytes);
  co_return Result<void>();
}

class MapWorkspace final : public View {
 public:
  void take_files(App& app, std::vector<FileRef>& files) override {
    const auto radar_files =
        std::ranges::stable_partition(files, [](const FileRef& file) { return is_layout_path(file.path); });
    if (radar_files.begin() == files.begin()) return;
    app.run("Opening files",
            open_with_layouts(app, {files.begin(), radar_files.begin()}, {radar_files.begin(), radar_files.end()}));
    files.clear();
  }

  void draw(App& app) override {
    if (app.line() == nullptr) return draw_nothing_open(app);
    live_.update(app);
    const Line& line = *app.line();
    if (std::exchange(tree_, line.tree) != line.tree) plan_.camera.show_all();
    if (part_ >= std::ssize(line.placements)) part_ = 0;
    MapEditor editor{app,
                     tree_named(app.project(), tree_),
                     live_.map_of(tree_),
                     picking_,
                     part_,
                     plan_.sight(),
                     {},
                     live_.survey().refused};

    const Workspace layout = split_workspace(app, "lines", "panel", LeftPanel::spare);
    if (layout.side) draw_tabs(editor, *layout.side);
    draw_tools(editor, layout.tools);
    ImRect centre = layout.centre;
    draw_section(editor, centre);
    draw_caption(editor, centre);
    draw_plan(editor, centre);
    if (layout.left) draw_line_list(app, *layout.left);
  }

 private:
  [[nodiscard]] std::string version() const { return to_wire(tree_, live_.revision(), profiles_of_); }

  void draw_tabs(MapEditor& editor, ImRect area) {
    const std::vector<std::string> names{"Layout", "Site", sentence(text("{}s", editor.app.wording().object)),
                                         editor.sought() == Sought::rebar ? "Cut" : "Trench", "Report"};
    {
      const Panel bar("map tabs", cut_top(area, bar_height), toolbar());
      if (segmented("Map tabs", tab_, names)) picking_.reset();
    }
    const Panel body(names[std::to_underlying(tab_)], area, {0, {padding, gap}});
    switch (tab_) {
      case Tab::layout:
        if (const std::vector<std::string> trees = tree_names(editor.app.project()); trees.size() > 1) {
          draw_tree_choice(editor.app, trees);
        }
        return layout_tab_.draw(editor);
      case Tab::site:
        return draw_site_tab(editor);
      case Tab::roots:
        return draw_roots_tab(editor);
      case Tab::trench:
        return draw_trench_tab(editor);
      case Tab::report:
        return draw_report_tab(editor);
    }
  }

  void draw_tree_choice(App& app, const std::vector<std::string>& trees) const {
    int chosen = static_cast<int>(std::ranges::find(trees, tree_) - trees.begin());
    std::vector<std::string> labels(trees.size());
    std::ranges::transform(trees, labels.begin(), [](const std::string& name) { return label_of(name); });
    if (choice(sentence(std::string(app.wording().plot)), chosen, labels))
      app.select(std::ranges::find(app.project().lines, trees[chosen], &Line::tree)->id);
  }

  void draw_tools(MapEditor& editor, const ImRect& area) {
    constexpr float views_width = 300;
    const Panel panel("map tools", area, {0, {0, toolbar().margin.y}, false});
    ImRect room = available();
    std::vector views{MapView::depth, MapView::size, MapView::density, MapView::slice};
    std::vector<std::string> names{sentence(std::string(editor.app.wording().depth)), "Size", "Density", "Slices"};
    if (editor.sought() != Sought::root) {
      std::erase(views, MapView::density);
      std::erase(names, "Density");
    }
    if (!std::ranges::contains(views, style_.view)) style_ = {};
    int chosen = static_cast<int>(std::ranges::find(views, style_.view) - views.begin());
    const float width = room.GetWidth() - 3 * touch_size;
    if (width >= views_width ? segmented("Map view", chosen, names, views_width)
                             : choice("View", chosen, names, width)) {
      style_.view = views[chosen];
      style_.band = style_.view == MapView::slice ? std::optional(busiest_slice(editor.map)) : std::nullopt;
    }
    const auto next = [&](std::string_view label, std::string_view icon, bool selected = false) {
      place_at(cut_right(room, touch_size).Min);
      return icon_button(label, icon, selected);
    };
    if (const Popover menu{"Save this view", next("Save this view", "download")}) {
      for (const auto& [label, name] : {std::pair("SVG, to scale", "map.svg"), std::pair("PNG, to scale", "map.png")}) {
        if (!menu_item(label, "image", editor.map != nullptr)) continue;
        editor.app.run("Drawing the map", save_view(editor.app, {*editor.map, style_, profiles_}, name));
      }
    }
    if (next("Show the whole map", "maximize")) plan_.camera.show_all();
    if (next("3-D view", "box", plan_.camera.tilted())) plan_.camera.tilt(!plan_.camera.tilted());
  }

  /// Under the plan: the trench's wall while that is edited, or else the radargram of the selected target.
  void draw_section(MapEditor& editor, ImRect& centre) {
    constexpr float section_share = 0.32F, least_height = 420;
    const bool wall = tab_ == Tab::trench && editor.map != nullptr && editor.map->wall;
    if (centre.GetHeight() < least_height || (!wall && tab_ != Tab::roots)) return;
    const ImRect area = cut_bottom(centre, std::floor(section_share * centre.GetHeight()));
    if (!wall) return draw_radargram(editor.app, area);
    const ShownDrawing* shown = wall_.update(editor.app, *editor.map, version(), {MapView::wall});
    if (shown == nullptr) return;
    Camera camera;
    camera.frame(inset(area, gap, 2 * padding), shown->drawing.bounds);
    const Clip clip(area);
    paint_layers(*shown, camera);
    paint_key(shown->drawing, camera, editor.units());
  }

  void draw_radargram(App& app, const ImRect& area) {
    radargram_.show(app.engine, shown_line(app));
    if (const std::string selection = to_wire(app.place.line_id, app.place.selected);
        app.place.selected && radargram_.shape() != nullptr && std::exchange(revealed_, selection) != selection) {
      radargram_.reveal(*app.place.selected);
    }
    RadargramStyle style = radargram_style(app, app.findings());
    style.pans = !overlay_.holds_handle();
    if (const auto scene = radargram_.draw(area, style)) overlay_.draw(app, *scene);
  }

  /// What the map cannot show, and the choice of depth for density and slices.
  void draw_caption(MapEditor& editor, ImRect& centre) {
    constexpr float width_for_one_row = 520;
    const float caption_height = centre.GetWidth() < width_for_one_row ? 44 : 26;
    if (editor.map == nullptr) return;
    const TreeMap& map = *editor.map;
    const LengthUnit unit = short_unit(editor.units());
    const int waiting = editor.app.analysis.unfinished_lines();
    {
      const Panel panel("map limits", cut_bottom(centre, caption_height), {0, {gap, gap / 2}, false});
      note(waiting > 0 ? text("Still reading {}…", counted(waiting, "line")) : limits_caption(map, unit));
    }
    const bool slices = style_.view == MapView::slice;
    if ((!slices && style_.view != MapView::density) || map.density.bands.empty()) return;
    const int per_band = slices ? slices_per_band : 1;
    const double step_m = map.density.band_m / per_band;
    double band = style_.band.value_or(-1);
    const std::string shown = band < 0 ? "all" : span_text(band * step_m, (band + 1) * step_m, unit);
    const Panel panel("map depth", cut_bottom(centre, bar_height + gap), toolbar());
    if (slider("Depth shown", band, {slices ? 0.0 : -1.0, map.density.bands.size() * per_band - 1.0, shown, 1})) {
      style_.band = band < 0 ? std::nullopt : std::optional(static_cast<int>(band));
    }
  }

  void update_profiles(App& app, const TreeMap& map) {
    if (slicing_ && slicing_->ready()) {
      profiles_ = slicing_->take();
      profiles_of_ = slicing_of_;
      slicing_.reset();
    }
    std::string wanted = to_wire(map.density.band_m, map.density.bands.size());
    for (const MapLine& laid : map.lines) {
      const Line* line = find_line(app.project(), laid.line);
      if (line != nullptr) wanted += to_wire(line_ref(app.project(), *line), laid.velocity_m_per_ns, laid.left_out);
    }
    if (slicing_ || std::exchange(slicing_of_, wanted) == wanted) return;
    slicing_ = depth_profiles(app.engine, app.project(), map);
    page::request_frame();
  }

  void draw_plan(MapEditor& editor, const ImRect& area) {
    static const std::vector<DepthProfile> none;
    const bool slices = style_.view == MapView::slice && editor.map != nullptr;
    if (slices) update_profiles(editor.app, *editor.map);
    const TreeMap bare{.tree = editor.tree};
    const ShownDrawing* shown = drawn_.update(editor.app, editor.map != nullptr ? *editor.map : bare, version(), style_,
                                              slices ? profiles_ : none);
    if (shown == nullptr) return;
    plan_.draw(editor, *shown, area);
    if (slices && slicing_) paint_tag(area.GetCenter(), "Migrating the lines…");
    if (editor.map != nullptr || picking_ || live_.busy()) return;
    paint_tag(area.GetCenter(), editor.refused.empty() ? "Place the lines under Layout" : "No map: Layout says why");
  }

  LiveSurvey live_;
  std::string tree_;
  int part_ = 0;
  Tab tab_ = Tab::layout;
  LayoutTab layout_tab_;
  std::optional<Picking> picking_;
  MapStyle style_;
  DrawnMap drawn_;
  DrawnMap wall_;
  PlanView plan_;
  RadargramView radargram_;
  TargetOverlay overlay_;
  std::string revealed_;
  /// The slices' profiles, and what they and those on their way were made from.
  std::vector<DepthProfile> profiles_;
  std::string profiles_of_;
  std::optional<Task<std::vector<DepthProfile>>> slicing_;
  std::string slicing_of_;
};

const Registered<ViewEntry> entry{{Slot::workspace, "Map", "map", 20, make_view<MapWorkspace>}};

}  // namespace
}  // namespace rootecho::ui
