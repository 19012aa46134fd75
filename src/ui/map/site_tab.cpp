// Trunks, obstacles, notes, the backdrop and map coordinates.
#include "project/requests/survey.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/map/editor.hpp"

namespace rootecho::ui {
namespace {

using Points = std::vector<PlanPoint>;

/// Draws each item of one of the tree's lists with a button that removes it. `draw_item` says if it changed.
template <class Item>
void draw_items(MapEditor& editor, std::vector<Item> Tree::* list, std::vector<Item> items, std::string_view noun,
                const std::function<bool(Item&, int)>& draw_item) {
  const Scope kind(noun);
  for (int index = 0; index < std::ssize(items); ++index) {
    const Scope scope(index);
    if (draw_item(items[index], index)) editor.edit([&](Tree& tree) { tree.*list = items; }, std::string(noun));
    // The trunk that the rings imply is not in the list.
    if (!(editor.tree.*list).empty() && button(text("Remove {} {}", noun, index + 1), {"trash-2", Look::quiet})) {
      editor.edit([&](Tree& tree) { (tree.*list).erase((tree.*list).begin() + index); });
    }
  }
}

void draw_trunks(MapEditor& editor) {
  section("Trunks");
  const bool implied = editor.tree.trunks.empty() && editor.map != nullptr;
  const std::vector<Trunk>& trunks = implied ? editor.map->tree.trunks : editor.tree.trunks;
  draw_items<Trunk>(editor, &Tree::trunks, trunks, "trunk", [&](Trunk& trunk, int index) {
    if (!implied) editor.add_handle(trunk.at, [index](Tree& tree) -> PlanPoint& { return tree.trunks[index].at; });
    const bool changed =
        number_field("Stem diameter", trunk.stem_diameter_m, in_centimetres(editor.units(), {.low = 0.01, .high = 15}));
    fact("Protection radius", length_text(protection_radius_m(trunk), long_unit(editor.units())));
    return changed;
  });
  if (!button("Add a trunk", {"tree-deciduous", Look::plain, full_width})) return;
  editor.picking = {"Tap where the trunk stands.", 1, false, [](MapEditor& now, const Points& points) {
                      now.edit([&](Tree& tree) { tree.trunks.push_back({points.front()}); });
                    }};
}

void draw_obstacles(MapEditor& editor) {
  section("Obstacles");
  draw_items<Obstacle>(editor, &Tree::obstacles, editor.tree.obstacles, "obstacle", [&](Obstacle& obstacle, int index) {
    for (std::size_t corner = 0; corner < obstacle.outline.size(); ++corner) {
      editor.add_handle(obstacle.outline[corner],
                        [index, corner](Tree& tree) -> PlanPoint& { return tree.obstacles[index].outline[corner]; });
    }
    return text_field(text("Obstacle {}", index + 1), obstacle.name, {.placeholder = "wall, paving, shed"});
  });
  if (!button("Add an obstacle", {"box", Look::plain, full_width})) return;
  editor.picking = {"Tap the obstacle's corners.", 3, true, [](MapEditor& now, const Points& points) {
                      now.edit([&](Tree& tree) { tree.obstacles.push_back({"", points}); });
                    }};
}

void draw_notes(MapEditor& editor) {
  section("Notes");
  draw_items<MapNote>(editor, &Tree::notes, editor.tree.notes, "note", [&](MapNote& item, int index) {
    editor.add_handle(item.at, [index](Tree& tree) -> PlanPoint& { return tree.notes[index].at; });
    return text_field(text("Note {}", index + 1), item.words);
  });
  if (!button("Add a note", {"sticky-note", Look::plain, full_width})) return;
  editor.picking = {
      "Tap where the note belongs.", 1, false, [](MapEditor& now, const Points& points) {
        now.edit([&](Tree& tree) { tree.notes.push_back({points.front(), text("Note {}", tree.notes.size() + 1)}); });
      }};
}

/// At first the picture spans what is in sight.
Job add_backdrop(App& app, std::string tree, FileRef file, Bounds sight) {
  const Result<Picture> picture = co_await ask(app.engine, ReadPicture{file});
  if (!picture) co_return failure(picture);
  const PlanPoint quarter{sight.size().x_m / 4, 0};
  const Backdrop backdrop{file,
                          {picture->columns * 0.25, picture->rows * 0.5, sight.centre() - quarter},
                          {picture->columns * 0.75, picture->rows * 0.5, sight.centre() + quarter}};
  app.edit([&](Project& project) { edit_tree(project, tree).backdrop = backdrop; });
  co_return Result<void>();
}

void move_pins(MapEditor& editor, const Points& points) {
  if (!editor.tree.backdrop) return;
  const Points pixel = corners_of(*editor.tree.backdrop, 1, 1);
  if (pixel.empty()) return;
  const PlanPoint across = pixel[1] - pixel[0], down = pixel[2] - pixel[0];
  const auto pin_at = [&](PlanPoint at) {
    return PicturePin{dot(at - pixel[0], across) / dot(across, across), dot(at - pixel[0], down) / dot(down, down), at};
  };
  if (distance(points[0], points[1]) == 0) return editor.app.tell(Tone::warning, "Pick two spots that lie apart.");
  editor.edit([&](Tree& tree) { tree.backdrop = {tree.backdrop->picture, pin_at(points[0]), pin_at(points[1])}; });
}

/// Neither changes the scale, which only a typed distance or place gives.
void add_pin_handles(MapEditor& editor) {
  const auto move = [name = editor.tree.name](Project& project, PlanPoint from, PlanPoint to) {
    Backdrop& backdrop = *edit_tree(project, name).backdrop;
    for (PicturePin* pin : {&backdrop.first, &backdrop.second}) pin->at = pin->at + to - from;
  };
  const auto turn = [name = editor.tree.name](Project& project, PlanPoint /*from*/, PlanPoint to) {
    auto& [picture, first, second] = *edit_tree(project, name).backdrop;
    second.at = first.at + unit(to - first.at) * distance(first.at, second.at);
  };
  editor.handles.push_back({.at = editor.tree.backdrop->first.at, .drag = move, .name = "Move"});
  editor.handles.push_back({.at = editor.tree.backdrop->second.at, .drag = turn, .name = "Turn"});
}

void draw_backdrop(MapEditor& editor) {
  section("Site photo or drawing");
  if (!editor.tree.backdrop) {
    if (const auto files = file_button("Add a picture", Pick::files, {"image", Look::plain, full_width});
        files && !files->empty()) {
      editor.app.run("Reading the picture", add_backdrop(editor.app, editor.tree.name, files->front(), editor.sight));
    }
    return;
  }
  Backdrop backdrop = *editor.tree.backdrop;
  add_pin_handles(editor);
  note(
      "Pick two spots of the picture, and give the distance between them. Then drag the first to its place on the "
      "plan, and the second to turn the picture.");
  if (button("Pick two spots", {"crosshair", Look::plain, full_width})) {
    editor.picking = {"Tap two spots on the picture.", 2, false, move_pins};
  }
  constexpr double nearest_m = 0.01, farthest_m = 10'000;
  double apart_m = distance(backdrop.first.at, backdrop.second.at);
  bool changed =
      number_field("Distance between", apart_m, in_metres(editor.units(), {.low = nearest_m, .high = farthest_m}));
  if (changed) backdrop.second.at = backdrop.first.at + unit(backdrop.second.at - backdrop.first.at) * apart_m;
  if (fold("Exact spots")) {
    changed |= point_fields("First spot", backdrop.first.at, editor.units());
    changed |= point_fields("Second spot", backdrop.second.at, editor.units());
  }
  if (changed) editor.edit([&](Tree& tree) { tree.backdrop = backdrop; }, "backdrop");
  if (button("Remove the picture", {"trash-2", Look::quiet})) editor.edit([](Tree& tree) { tree.backdrop.reset(); });
}

/// Half a position is none, so the two halves wait here until both are typed.
struct TypedPosition {
  std::optional<double> latitude_deg;
  std::optional<double> longitude_deg;
};

void draw_georeference(MapEditor& editor) {
  static std::map<std::string, TypedPosition> half_typed;
  section("Map coordinates");
  const std::optional<Georeference>& saved = editor.tree.georeference;
  if (!saved) {
    note(editor.map != nullptr && editor.map->tree.georeference
             ? "Taken from the GPS fixes unless given."
             : "For GeoJSON, give both for one point of the plan, in decimal degrees of WGS 84. South and west are "
               "negative.");
  }
  Georeference known = saved.value_or(Georeference{});
  TypedPosition typed = saved ? TypedPosition{known.latitude_deg, known.longitude_deg} : half_typed[editor.tree.name];
  bool changed = number_field("Latitude", typed.latitude_deg, {.unit = "°", .low = -90, .high = 90});
  changed |= number_field("Longitude", typed.longitude_deg, {.unit = "°", .low = -180, .high = 180});
  if (saved) {
    changed |= point_fields("Known point", known.at, editor.units());
    changed |= bearing_field("Plan's bearing", known.bearing_deg);
    note("Where that point lies on the plan, and the true bearing of the plan's top.");
  }
  if (!changed) return;
  const bool whole = typed.latitude_deg && typed.longitude_deg;
  half_typed[editor.tree.name] = whole ? TypedPosition{} : typed;
  editor.edit([&](Tree& tree) {
    tree.georeference.reset();
    if (whole) tree.georeference = {known.at, *typed.latitude_deg, *typed.longitude_deg, known.bearing_deg};
  });
}

}  // namespace

void draw_site_tab(MapEditor& editor) {
  if (editor.sought() == Sought::root || !editor.tree.trunks.empty()) draw_trunks(editor);
  draw_obstacles(editor);
  draw_notes(editor);
  draw_backdrop(editor);
  draw_georeference(editor);
}

}  // namespace rootecho::ui
