#include "ui/map/plan_view.hpp"

#include <algorithm>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/paint.hpp"

namespace rootecho::ui {
namespace {

constexpr float reach = touch_size / 2;
constexpr float handle_radius = 8;

void finish_picking(MapEditor& editor) {
  const Picking picking = *std::exchange(editor.picking, {});
  picking.finish(editor, picking.points);
}

void draw_prompt(MapEditor& editor, ImRect area) {
  const Panel bar("prompt", cut_bottom(area, bar_height), {theme().raised, toolbar().margin, false});
  const Picking& picking = *editor.picking;
  const float buttons = button_width("Cancel") + gap + (picking.open_ended ? button_width("Done") + gap : 0);
  inline_text(picking.prompt, {}, available().GetWidth() - buttons);
  same_line();
  if (picking.open_ended) {
    const bool enough = picking.points.size() >= picking.least_points;
    if (button("Done", {.look = Look::primary, .enabled = enough})) return finish_picking(editor);
    same_line();
  }
  if (button("Cancel")) editor.picking.reset();
}

/// A handle's own point comes before another's way.
std::optional<std::size_t> handle_at(const std::vector<Handle>& handles, PlanPoint point, double reach_m) {
  const auto away_m = [&](const Handle& handle) {
    const double to_point_m = distance(handle.at, point);
    const bool on_way = !handle.way.empty() && Polyline(handle.way).distance_to(point) < reach_m / 2;
    return on_way ? std::min(to_point_m, reach_m) : to_point_m;
  };
  const auto nearest = std::ranges::min_element(handles, {}, away_m);
  if (nearest == handles.end() || away_m(*nearest) > reach_m) return std::nullopt;
  return nearest - handles.begin();
}

void paint_handle(ImVec2 centre) {
  canvas().AddCircleFilled(centre, handle_radius, theme().accent);
  canvas().AddCircle(centre, handle_radius, theme().on_accent, 0, 2);
}

/// With an arrow that shows which way it was walked.
void paint_selected_line(const MapLine& line, const Camera& camera) {
  constexpr float arrow = 9;
  paint_way(line.points, camera, faded(theme().text, line.left_out ? 0.3F : 0.75F), 1.5F);
  const Polyline way(line.points);
  const double along_m = std::min<double>(line.length_m / 2, 4 * arrow / camera.pixels_per_m());
  const ImVec2 centre = camera.to_screen(way.at(along_m));
  const ImVec2 step = camera.to_screen(way.at(along_m) + way.heading_at(along_m)) - centre;
  const ImVec2 ahead = step * (arrow * ImInvLength(step, 1)), aside(-ahead.y * 0.7F, ahead.x * 0.7F);
  canvas().AddTriangleFilled(centre + ahead, centre - ahead + aside, centre - ahead - aside, theme().text);
}

/// Dotted, so that it can be found and taken back in. No export has it.
void paint_left_out(const MapLine& line, const Camera& camera) {
  constexpr double pixels_apart = 7, most_dots = 400;
  const Polyline way(line.points);
  const int dots = static_cast<int>(std::clamp(way.length_m() * camera.pixels_per_m() / pixels_apart, 1.0, most_dots));
  for (int index = 0; index <= dots; ++index) {
    canvas().AddCircleFilled(camera.to_screen(way.at(way.length_m() * index / dots)), 1.2F, theme().muted);
  }
}

ImVec2 on_screen(const MapTarget& placed, const Camera& camera) {
  return camera.to_screen(placed.at, placed.target.depth_m.value.value_or(0));
}

}  // namespace

const ShownDrawing* DrawnMap::update(App& app, const TreeMap& map, const std::string& version, MapStyle style,
                                     const std::vector<DepthProfile>& profiles) {
  if (pending_ && pending_->ready()) {
    if (Result<Drawing> drawing = pending_->take()) shown_.emplace(std::move(*drawing));
    pending_.reset();
  }
  style.units = app.project().units;
  style.dark = !app.place.light_theme;
  if (const std::string wanted = to_wire(version, style); !pending_ && std::exchange(asked_, wanted) != wanted) {
    pending_ = ask(app.engine, DrawMap{map, style, profiles}, {Urgency::interactive});
  }
  return shown_ ? &*shown_ : nullptr;
}

Bounds PlanView::sight() const {
  Bounds bounds;
  for (const ImVec2 corner : {camera.area().Min, camera.area().Max}) bounds.add(camera.to_plan(corner));
  return bounds;
}

void PlanView::draw(MapEditor& editor, const ShownDrawing& shown, const ImRect& area) {
  if (editor.picking && camera.tilted()) camera.tilt(false);
  camera.frame(area, shown.drawing.bounds);
  if (editor.picking) draw_prompt(editor, area);
  follow(editor, gesture("Plan", area));

  const Clip clip(area);
  fill(area, colour_of(shown.drawing.background));
  paint_layers(shown, camera, Layer::unsurveyed, Layer::surveyed);
  paint_backdrop(editor);
  paint_layers(shown, camera, Layer::density);
  paint_selection(editor);
  for (const Handle& handle : editor.handles) {
    if (camera.tilted() || editor.picking) break;
    const ImVec2 centre = camera.to_screen(handle.at);
    paint_handle(centre);
    if (!handle.name.empty()) paint_tag(centre - ImVec2(0, padding), handle.name, align::bottom);
    const Scope scope(static_cast<int>(&handle - editor.handles.data()));
    const ImVec2 half(reach, reach);
    controls::publish(id_of("handle"), {centre - half, centre + half},
                      {controls::Role::picture, text("{} handle", handle.name.empty() ? "Plan" : handle.name)});
  }
  if (editor.picking) {
    paint_way(editor.picking->points, camera, theme().accent, 2);
    for (const PlanPoint point : editor.picking->points) paint_handle(camera.to_screen(point));
  }
  paint_key(shown.drawing, camera, editor.units());
}

void PlanView::paint_backdrop(MapEditor& editor) {
  if (!editor.tree.backdrop) return;
  const Picture* picture = backdrop_.update(editor.app.engine, {editor.tree.backdrop->picture});
  if (picture == nullptr || backdrop_.busy()) return;
  if (backdrop_.take_news()) backdrop_image_ = ColourImage(picture->rgba, picture->columns, picture->rows);
  paint_picture(backdrop_image_, corners_of(*editor.tree.backdrop, picture->columns, picture->rows), camera,
                backdrop_opacity);
}

void PlanView::paint_selection(const MapEditor& editor) const {
  if (editor.map == nullptr) return;
  for (const MapLine& line : editor.map->lines) {
    if (line.left_out) paint_left_out(line, camera);
  }
  if (const MapLine* line = editor.selected_line()) paint_selected_line(*line, camera);
  if (const std::optional<int> target = editor.selected_target()) {
    canvas().AddCircle(on_screen(editor.map->targets[*target], camera), padding, theme().text, 0, 3);
  }
}

void PlanView::follow(MapEditor& editor, const Gesture& touch) {
  if (touch.began && !camera.tilted() && !editor.picking) {
    held_handle_ = handle_at(editor.handles, camera.to_plan(touch.pointer), reach / camera.pixels_per_m());
  }
  if (!held_handle_ || *held_handle_ >= editor.handles.size() || !touch.dragging) {
    camera.follow(touch);
  } else if (touch.pan != ImVec2()) {
    const PlanPoint from = camera.to_plan(touch.pointer - touch.pan), to = camera.to_plan(touch.pointer);
    editor.app.edit([&](Project& project) { editor.handles[*held_handle_].drag(project, from, to); }, "drag");
  }
  if (touch.ended) held_handle_.reset();
  camera.hold(held_handle_.has_value());
  if (touch.tapped) follow_tap(editor, touch.pointer);
}

void PlanView::follow_tap(MapEditor& editor, ImVec2 tap) const {
  if (std::optional<Picking>& picking = editor.picking) {
    picking->points.push_back(camera.to_plan(tap));
    if (!picking->open_ended && picking->points.size() == picking->least_points) finish_picking(editor);
    return;
  }
  if (editor.map == nullptr) return;
  const std::vector<MapTarget>& targets = editor.map->targets;
  const auto away = [&](const MapTarget& placed) { return std::sqrt(ImLengthSqr(on_screen(placed, camera) - tap)); };
  const auto nearest = std::ranges::min_element(targets, {}, away);
  if (nearest != targets.end() && away(*nearest) < reach) return editor.select_target(nearest - targets.begin());
  const MapLine* line = editor.line_near(camera.to_plan(tap), reach / camera.pixels_per_m());
  editor.app.select(line == nullptr ? editor.app.place.line_id : line->line);
  if (line != nullptr) editor.part = line->part;
}

}  // namespace rootecho::ui
