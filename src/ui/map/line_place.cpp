// The place of the showing line: its numbers, its buttons and its handles on the plan.
#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/map/editor.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

constexpr double least_radius_m = 0.05;

/// Dragging a ring widens it and turns it.
void drag_ring(Placement& ring, PlanPoint from, PlanPoint to) {
  const PlanPoint centre = ring.points.front();
  const double turn_deg = bearing_deg(to - centre) - bearing_deg(from - centre);
  ring.radius_m = std::max(least_radius_m, ring.radius_m + distance(centre, to) - distance(centre, from));
  ring.start_deg = wrapped_deg(ring.start_deg + turn_deg);
  if (ring.end_deg) ring.end_deg = wrapped_deg(*ring.end_deg + turn_deg);
}

void add_handles(MapEditor& editor, const Placement& placement) {
  const auto add = [&](PlanPoint at, auto drag, std::vector<PlanPoint> way = {}) {
    const auto drag_placement = [id = editor.app.place.line_id, part = editor.part, drag](
                                    Project& project, PlanPoint from, PlanPoint to) {
      drag(find_line(project, id)->placements[part], from, to);
    };
    editor.handles.push_back({at, drag_placement, std::move(way)});
  };
  const MapLine* laid = editor.selected_line();
  if (laid == nullptr || !check(placement)) return;
  if (placement.course == Course::ring) {
    return add(placement.points.front() + towards(placement.start_deg) * placement.radius_m, drag_ring, laid->points);
  }
  for (std::size_t corner = 0; corner < placement.points.size() && placement.course != Course::gps; ++corner) {
    add(placement.points[corner], [corner](Placement& dragged, PlanPoint from, PlanPoint to) {
      dragged.points[corner] = dragged.points[corner] + to - from;
    });
  }
  const auto drag_whole = [](Placement& dragged, PlanPoint from, PlanPoint to) { dragged = moved(dragged, to - from); };
  add(Polyline(laid->points).at(laid->length_m / 2), drag_whole, laid->points);
}

bool draw_numbers(Placement& placement, Units units) {
  if (placement.course == Course::gps || placement.points.empty()) return false;
  if (placement.course != Course::ring) {
    const bool start = point_fields("Start", placement.points.front(), units);
    return point_fields("End", placement.points.back(), units) || start;
  }
  bool changed = number_field("Radius", placement.radius_m, in_metres(units, {.low = least_radius_m, .high = 500}));
  const bool was_closed = placement.end_deg == placement.start_deg;
  if (bearing_field("Starts at", placement.start_deg)) {
    if (was_closed) placement.end_deg = placement.start_deg;
    changed = true;
  }
  changed |=
      number_field("Ends at", placement.end_deg, {.unit = "°", .low = -360, .high = 360, .placeholder = "by wheel"});
  return point_fields("Ring's centre", placement.points.front(), units) || changed;
}

void split_line(MapEditor& editor, const std::vector<PlanPoint>& points) {
  const MapLine* laid = editor.selected_line();
  if (laid == nullptr) return;
  editor.app.tell(Tone::info, "The line is now in parts. Each can be moved, reversed or left out by itself.");
  editor.app.edit_line(laid->line, [&](Line& line) {
    const auto [first, second] = split_near(line.placements[editor.part], *laid, points.front());
    line.placements[editor.part] = second;
    line.placements.insert(line.placements.begin() + editor.part, first);
  });
}

void place_freely(MapEditor& editor, const std::vector<PlanPoint>& points) {
  editor.app.edit_line(editor.app.place.line_id, [&](Line& line) {
    if (line.placements.empty()) line.placements.emplace_back();
    Placement& placement = line.placements[editor.part];
    placement.course = points.size() == 2 ? Course::straight : Course::free;
    placement.points = points;
  });
}

void draw_placement(MapEditor& editor, const Line& line) {
  Placement placement = line.placements[editor.part];
  const auto commit = [&](const Placement& changed, const std::string& gesture = {}) {
    editor.app.edit_line(line.id, [&](Line& edited) { edited.placements[editor.part] = changed; }, gesture);
  };
  add_handles(editor, placement);
  if (const MapLine* laid = editor.selected_line()) {
    const LengthUnit unit = long_unit(editor.units());
    fact("Length on the plan", length_text(laid->length_m, unit));
    fact("Length by wheel", length_text(laid->wheel_length_m, unit));
    if (laid->offset_m != 0) fact("Shifted to line up", length_text(laid->offset_m, short_unit(editor.units())));
  }
  if (button("Reverse", {"arrow-left-right", Look::plain, share(2), false, placement.course != Course::gps})) {
    commit(reversed(placement));
  }
  same_line();
  if (button("Split", {"scissors", Look::plain, full_width})) {
    editor.picking = {"Tap the line where it is to be split.", 1, false, split_line};
  }
  if (bool by_wheel = !placement.end_deg;
      placement.course == Course::ring && toggle("End where the wheel stopped", by_wheel)) {
    placement.end_deg = by_wheel ? std::nullopt : std::optional(placement.start_deg);
    commit(placement);
  }
  if (toggle("Leave out", placement.left_out)) commit(placement);
  if (fold("Exact place") && draw_numbers(placement, editor.units())) commit(placement, "placement");
}

/// Through the parts of all this tree's lines, and round again.
void select_next_part(MapEditor& editor, int step) {
  std::vector<std::pair<int, int>> parts;
  for (const Line& line : editor.app.project().lines) {
    if (line.tree != editor.tree.name) continue;
    for (int part = 0; part == 0 || part < std::ssize(line.placements); ++part) parts.emplace_back(line.id, part);
  }
  const auto selected = std::ranges::find(parts, std::pair(editor.app.place.line_id, editor.part)) - parts.begin();
  const auto [line_id, part] = parts[(selected + step + std::ssize(parts)) % std::ssize(parts)];
  editor.select_line(line_id, part);
}

}  // namespace

void draw_line_place(MapEditor& editor) {
  const Line& line = *editor.app.line();
  const std::size_t parts = line.placements.size();
  const std::string part = parts > 1 ? text(", part {} of {}", editor.part + 1, parts) : "";
  inline_text(name_of(editor.app.project(), line) + part, {.bold = true}, available().GetWidth() - 2 * touch_size);
  same_line(0);
  const bool back = icon_button("Previous line", "chevron-left");
  same_line(0);
  const bool on = icon_button("Next line", "chevron-right");
  if (parts > 0) draw_placement(editor, line);
  if (button("Draw it on the plan", {"pencil", Look::plain, full_width})) {
    editor.picking = {"Tap the line's start, any corners, and its end.", 2, true, place_freely};
  }
  if (std::string tree = line.tree;
      text_field(text("Its {}", editor.app.wording().plot), tree, {.placeholder = "site"})) {
    editor.app.edit_line(line.id, [&](Line& edited) { edited.tree = tree; }, "tree");
  }
  if (back || on) select_next_part(editor, on ? 1 : -1);
}

}  // namespace rootecho::ui
