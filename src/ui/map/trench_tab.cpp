#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/table.hpp"
#include "ui/map/editor.hpp"

namespace rootecho::ui {
namespace {

void place_trench(MapEditor& editor, const std::vector<PlanPoint>& points) {
  const double usual_saw_cut_m = editor.units() == Units::metric ? 0.1 : 4 * metres_per_inch;
  Trench trench =
      editor.tree.trench.value_or(editor.sought() == Sought::rebar ? Trench{.depth_m = usual_saw_cut_m} : Trench{});
  trench.start = points[0];
  trench.end = points[1];
  editor.edit([&](Tree& tree) { tree.trench = trench; });
}

void draw_wall(MapEditor& editor, const TrenchWall& wall) {
  const LengthUnit far = long_unit(editor.units()), near = short_unit(editor.units());
  fact("Would cut", text("{} of {} found", std::ranges::count(wall.crossings, true, &TrenchWall::Crossing::cut),
                         wall.crossings.size()));
  fact("Length", length_text(wall.length_m, far));
  if (!wall.protected_ground.empty()) fact("In the protection area", length_text(length_m(wall.protected_ground), far));
  if (!wall.unsurveyed.empty()) {
    notice(Tone::warning, text("{} of it was not surveyed.", length_text(length_m(wall.unsurveyed), far)));
  }
  if (editor.map->depth_reached_m < wall.depth_m) notice(Tone::warning, "It goes deeper than the signal reaches.");
  const auto cell = [&](int row, int column) -> Cell {
    const TrenchWall::Crossing& crossing = wall.crossings[row];
    const ImU32 colour = crossing.cut ? theme().warning : 0;
    if (column == 0) return {bare_length(crossing.along_m, far), crossing.along_m, colour};
    if (column == 1) return {name_of(*editor.map, crossing), {}, colour};
    const std::optional<double> value_m = column == 2 ? crossing.depth_m : crossing.diameter_m;
    return {bare_length(value_m, near), value_m, colour};
  };
  const std::vector<Column> columns{{"From A", std::string(far.name)},
                                    {"Object", "", 1.5F, true},
                                    {"Depth", std::string(near.name)},
                                    {"Diam.", std::string(near.name)}};
  if (const auto row = table("Crossing", columns, std::ssize(wall.crossings), cell)) {
    editor.select_target(wall.crossings[*row].target);
  }
}

}  // namespace

void draw_trench_tab(MapEditor& editor) {
  const Wording trade = editor.app.wording();
  if (!editor.tree.trench) note(text("Draw a planned {}, and see which {}s lie in its way.", trade.dig, trade.object));
  if (button(text("Draw a {}", trade.dig), {"shovel", editor.tree.trench ? Look::plain : Look::primary, full_width})) {
    editor.picking = {text("Tap the {}'s two ends.", trade.dig), 2, false, place_trench};
  }
  if (!editor.tree.trench) return;
  Trench trench = *editor.tree.trench;
  editor.add_handle(trench.start, [](Tree& tree) -> PlanPoint& { return tree.trench->start; });
  editor.add_handle(trench.end, [](Tree& tree) -> PlanPoint& { return tree.trench->end; });
  bool changed = number_field(sentence(text("{} depth", trade.dig)), trench.depth_m,
                              in_centimetres(editor.units(), {.low = 0.01, .high = 50}));
  if (editor.map != nullptr && editor.map->wall) draw_wall(editor, *editor.map->wall);
  if (fold("Exact ends")) {
    changed |= point_fields("A", trench.start, editor.units());
    changed |= point_fields("B", trench.end, editor.units());
  }
  if (changed) editor.edit([&](Tree& tree) { tree.trench = trench; }, "trench");
  if (button(text("Remove the {}", trade.dig), {"trash-2", Look::quiet}))
    editor.edit([](Tree& tree) { tree.trench.reset(); });
}

}  // namespace rootecho::ui
