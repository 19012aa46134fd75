// The paths, and edits of their links and classes.
#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/table.hpp"
#include "ui/lines/bar_summary.hpp"
#include "ui/map/editor.hpp"

namespace rootecho::ui {
namespace {

void edit_link(MapEditor& editor, int first, int second, bool joined) {
  const LinkEdit edit{ref_to(*editor.map, first), ref_to(*editor.map, second), joined};
  editor.edit([&](Tree& tree) { tree.link_edits.push_back(edit); });
}

void join_to_tapped(MapEditor& editor, const std::vector<PlanPoint>& points) {
  constexpr double reach_share = 0.05;
  const std::optional<int> first = editor.selected_target();
  const std::optional<int> second = editor.target_near(points.front(), reach_share * length(editor.sight.size()));
  if (!first || !second || first == second) return editor.app.tell(Tone::warning, "No other target is there.");
  edit_link(editor, *first, *second, true);
}

/// A button for each link of the target, which parts it.
void draw_links(MapEditor& editor, int target) {
  const TreeMap& map = *editor.map;
  for (const MapPath& path : map.paths) {
    for (std::size_t link = 0; link < path.link_chances.size(); ++link) {
      const int first = path.targets[link], second = path.targets[link + 1];
      if (first != target && second != target) continue;
      const int other = first == target ? second : first;
      const Scope scope(other);
      const std::string_view side = sector_name(sector_of(map.targets[target].at, map.targets[other].at));
      const double chance = path.link_chances[link];
      const std::string sureness = chance == 1 ? "made by hand" : text("{:.0f}% sure", std::floor(100 * chance));
      if (button(text("Cut the link to the {}, {}", side, sureness), {"unlink", Look::plain, full_width})) {
        edit_link(editor, target, other, false);
      }
    }
  }
}

void draw_selection(MapEditor& editor, int target) {
  const MapTarget& placed = editor.map->targets[target];
  const LengthUnit unit = short_unit(editor.units());
  inline_text(placed.path ? text("Path {}", *placed.path + 1) : "A lone target", {heading_type, 0, true},
              available().GetWidth() - touch_size);
  same_line(0);
  if (icon_button("Close the target", "x")) editor.app.place.selected.reset();
  if (placed.faint) note(placed.target.note);
  fact(sentence(text("{} here", editor.app.wording().depth)), estimate_text(placed.target.depth_m, unit));
  fact("Diameter here", estimate_text(placed.target.radius_m, unit, 2));
  if (placed.path) {
    const MapPath& path = editor.map->paths[*placed.path];
    fact("Crosses the line at", text("{:.0f}°", placed.crossing_deg.value_or(0)));
    if (PathClass kind = path.kind; choice("Class", kind, {"Root", "Service", "Reinforcement"})) {
      editor.edit([&](Tree& tree) { tree.class_edits.push_back({ref_to(*editor.map, target), kind}); });
    }
    note(text("Why: {}.", in_units(path.reason, editor.units())));
  }
  draw_links(editor, target);
  if (button("Link to another target", {"link", Look::plain, full_width})) {
    editor.picking = {"Tap the target to link to.", 1, false, join_to_tapped};
  }
  if (button("Review in the radargram", {"audio-waveform", Look::plain, full_width}))
    editor.app.place.workspace = "Lines";
}

void draw_paths(MapEditor& editor, int selected) {
  const TreeMap& map = *editor.map;
  const LengthUnit far = long_unit(editor.units()), near = short_unit(editor.units());
  const auto cell = [&](int row, int column) -> Cell {
    const MapPath& path = map.paths[row];
    if (column == 0) return {text("{}", row + 1), row};
    if (column == 1) return {std::string(path.kind == PathClass::reinforcement ? "bar" : label_of(path.kind))};
    if (column == 2) return {bare_length(path.length_m, far), path.length_m};
    const std::optional<double> value_m = column == 3 ? depth_m(map, path) : diameter_m(map, path);
    return {bare_length(value_m, near), value_m};
  };
  const std::vector<Column> columns{{"No.", "", 0.6F},
                                    {"Class", "", 1.2F, true},
                                    {"Length", std::string(far.name)},
                                    {sentence(std::string(editor.app.wording().depth)), std::string(near.name)},
                                    {"Diam.", std::string(near.name)}};
  if (const auto row = table("Path", columns, std::ssize(map.paths), cell, {selected})) {
    const std::vector<int>& targets = map.paths[*row].targets;
    editor.select_target(targets[targets.size() / 2]);
  }
}

/// A line of its own has no paths, so its own layers stand for the map's.
void draw_bars(MapEditor& editor) {
  const TreeMap& map = *editor.map;
  const MapLine* line = editor.selected_line();
  const bool of_line = map.bar_layers.empty() && line != nullptr;
  const std::vector<BarLayer>& layers = of_line ? line->bar_layers : map.bar_layers;
  if (layers.empty()) return;
  if (of_line) note(text("Under {} alone, as no bars are linked across lines.", file_name(line->file)));
  draw_bar_layers(layers, editor.units());
  if (editor.sought() == Sought::rebar) return;
  if (button("This is concrete: look for rebar", {"grid-3x3", Look::plain, full_width})) {
    editor.app.edit([](Project& project) { project.detection.sought = Sought::rebar; });
  }
}

}  // namespace

void draw_roots_tab(MapEditor& editor) {
  if (editor.map == nullptr) return empty_state("map-pin", "Nothing is placed", "Place the lines under Layout.");
  const std::optional<int> target = editor.selected_target();
  if (target) {
    draw_selection(editor, *target);
  } else {
    draw_bars(editor);
    note("Tap a target on the plan to see its echo and to edit its links.");
  }
  const auto lone = std::ranges::count_if(editor.map->targets, [](const MapTarget& each) { return !each.path; });
  section(text("{} and {}", counted(editor.map->paths.size(), "path"), counted(lone, "lone target")));
  if (editor.map->paths.empty()) {
    note("A path joins targets on neighbouring lines. Add lines, or check their places under Layout.");
  } else {
    draw_paths(editor, target ? editor.map->targets[*target].path.value_or(-1) : -1);
  }
  if (editor.tree.link_edits.empty() && editor.tree.class_edits.empty()) return;
  if (button("Drop all edits of links and classes", {"rotate-ccw", Look::quiet, full_width})) {
    editor.edit([](Tree& tree) {
      tree.link_edits.clear();
      tree.class_edits.clear();
    });
  }
}

}  // namespace rootecho::ui
