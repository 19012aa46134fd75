#include <algorithm>
#include <ranges>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/map/editor.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

constexpr double largest_m = 500;

std::vector<int> lines_of(const MapEditor& editor, bool placed) {
  std::vector<int> ids;
  for (const Line& line : editor.app.project().lines) {
    if (line.tree == editor.tree.name && line.placements.empty() != placed) ids.push_back(line.id);
  }
  return ids;
}

/// With the button that mends it, or else one that selects its line.
void draw_warning(MapEditor& editor, const MapWarning& warning) {
  notice(warning.unplaced ? Tone::error : Tone::warning,
         text("{}: {}", file_name(warning.file), in_units(warning.words, editor.units())));
  if (warning.remedy && button(warning.remedy_label, {"wand-sparkles", Look::plain, full_width})) {
    editor.select_line(warning.line, warning.part);
    editor.app.edit_line(warning.line, [&](Line& line) {
      if (warning.part < std::ssize(line.placements)) line.placements[warning.part] = *warning.remedy;
    });
  }
  if (warning.remedy || warning.line == editor.app.place.line_id) return;
  if (button(text("Select {}", file_name(warning.file)), {"crosshair", Look::plain, full_width})) {
    editor.select_line(warning.line, warning.part);
  }
}

/// They come first, as a line in the wrong place spoils all that follows.
void draw_warnings(MapEditor& editor) {
  constexpr std::size_t most_shown = 3;
  for (const Error& error : editor.refused | std::views::take(most_shown)) notice(Tone::error, error.message());
  if (editor.map == nullptr) return;
  std::vector<MapWarning> warnings = editor.map->warnings;
  std::ranges::stable_partition(warnings, [](const MapWarning& each) { return each.unplaced || each.remedy; });
  const bool all = warnings.size() > most_shown && fold(text("All {} warnings", warnings.size()));
  for (int index = 0; index < std::ssize(warnings) && (all || std::cmp_less(index, most_shown)); ++index) {
    const Scope scope(index);
    draw_warning(editor, warnings[index]);
  }
}

}  // namespace

void LayoutTab::draw(MapEditor& editor) {
  App& app = editor.app;
  draw_sought(app);
  draw_warnings(editor);
  const bool placed = !app.line()->placements.empty();
  if (placed) draw_line_place(editor);
  if (!lines_of(editor, false).empty()) {
    section("Place the lines");
    draw_pattern(editor);
  } else if (fold("Place the lines again")) {
    draw_pattern(editor);
  }
  if (!placed) draw_line_place(editor);
  divider();
  if (const auto files = file_button("Load a layout table", Pick::files, {"table", Look::plain, full_width})) {
    app.run("Reading the layout", open_with_layouts(app, *files));
  }
  if (bool on = app.project().site.register_lines; toggle("Line up neighbouring lines", on)) {
    app.edit([&](Project& project) { project.site.register_lines = on; });
  }
}

void LayoutTab::draw_pattern(MapEditor& editor) {
  pattern_ = chosen_.value_or(editor.sought() == Sought::root ? Pattern::rings : Pattern::grid);
  if (segmented("Pattern", pattern_, {"Rings", "Grid", "GPS"})) chosen_ = pattern_;
  if (pattern_ == Pattern::rings) draw_rings(editor.units());
  if (pattern_ == Pattern::grid) draw_grid(editor.units());
  if (pattern_ == Pattern::gps) note("Each line follows the fixes in its own position file.");

  std::vector<int> ids = lines_of(editor, false);
  if (ids.empty()) ids = lines_of(editor, true);
  number_field("Lines to place", count_, {.automatic = ids.size(), .low = 1, .high = static_cast<double>(ids.size())});
  if (count_ && *count_ < ids.size()) ids.resize(static_cast<std::size_t>(*count_));
  const auto name = [&](int id) { return file_name(find_line(editor.app.project(), id)->files.main.path); };
  note(text("In the order of the list, from {} to {}.", name(ids.front()), name(ids.back())));
  if (!button("Place " + counted(ids.size(), "line"), {"map-pin", Look::primary, full_width})) return;
  if (const auto possible = check(nth(std::ssize(ids) - 1)); !possible) return editor.app.tell(possible.error());
  editor.app.edit([&](Project& project) {
    for (int index = 0; index < std::ssize(ids); ++index) find_line(project, ids[index])->placements = {nth(index)};
  });
  count_.reset();
}

void LayoutTab::draw_rings(Units units) {
  number_field("First ring", rings_.first_radius_m, in_metres(units, {.low = 0.05, .high = largest_m}));
  number_field("Ring spacing", rings_.spacing_m, in_metres(units, {.low = -largest_m, .high = largest_m}));
  const bool was_closed = rings_.end_deg == rings_.start_deg;
  if (bearing_field("Start bearing", rings_.start_deg) && was_closed) rings_.end_deg = rings_.start_deg;
  if (int way = rings_.clockwise ? 1 : 0; segmented("Direction", way, {"Anticlockwise", "Clockwise"})) {
    rings_.clockwise = way == 1;
  }
  if (!fold("Arcs and centre")) return;
  number_field("End bearing", rings_.end_deg, {.unit = "°", .low = -360, .high = 360, .placeholder = "by wheel"});
  point_fields("Centre", rings_.centre, units);
}

void LayoutTab::draw_grid(Units units) {
  number_field("Line length", grid_.length_m, in_metres(units, {.low = 0.05, .high = largest_m}));
  number_field("Line spacing", grid_.spacing_m, in_metres(units, {.low = -largest_m, .high = largest_m}));
  note("Each line lies to the left of the last; make the spacing negative for the right.");
  bearing_field("First line's bearing", grid_.bearing_deg);
  toggle("Zigzag", grid_.zigzag);
  if (fold("Start of the first line")) point_fields("Corner", grid_.origin, units);
}

Placement LayoutTab::nth(int index) const {
  if (pattern_ == Pattern::gps) return {.course = Course::gps};
  return pattern_ == Pattern::rings ? nth_placement(rings_, index) : nth_placement(grid_, index);
}

}  // namespace rootecho::ui
