#include "ui/lab/experiment.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"
#include "ui/kit/format.hpp"
#include "ui/lab/setback.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui::lab {
namespace {

/// A large scene, as a link may bring, must not hold up the worker that answers the rest of the page.
Urgency urgency_of(const Scene& scene) {
  constexpr int most_traces = 512, most_targets = 16, most_stones_per_m2 = 30, most_periods = 48;
  const bool is_small = trace_count(scene.line) <= most_traces && std::ssize(scene.targets) <= most_targets &&
                        scene.soil.stones_per_m2 <= most_stones_per_m2 &&
                        scene.line.time_window_ns <= most_periods * period_ns(scene.antenna);
  return is_small ? Urgency::interactive : Urgency::normal;
}

Task<Result<SceneFiles>> write_files(Transport& engine, WriteSimulation request) {
  auto written = co_await ask(engine, request, {urgency_of(request.scene)});
  if (!written) co_return failure(written);
  const std::vector<OutputFile> made{{request.file, std::move(written->dzt)},
                                     {"scene.truth.csv", Bytes(written->truth_csv.begin(), written->truth_csv.end())}};
  const auto stored = co_await page::store(made);
  if (!stored) co_return failure(stored);
  co_return SceneFiles{{.files = {stored->front()}}, stored->back()};
}

}  // namespace

ImVec2 place_of(const Picture& picture, double position_m, double time_ns) {
  return {picture.screen_x(picture.shape->axes.column_at(position_m).value_or(0)),
          picture.screen_y(picture.row_at_time(time_ns))};
}

void Experiment::load(Scene scene) {
  if (to_wire(scene) != to_wire(scene_)) {
    query_.reset();
    radargram_ = {};
  }
  scene_ = std::move(scene);
  refusal_.clear();
  solved_.clear();
  selected = scene_.targets.empty() ? -1 : 0;
  fit_depth();
  start_walk(scene_.targets.empty() ? scene_.line.length_m / 2 : scene_.targets.front().position_m);
  page::request_frame();
}

void Experiment::change(Scene scene) {
  page::request_frame();
  const auto checked = check(scene);
  refusal_ = checked ? "" : checked.error().cause;
  if (!checked) return;
  const std::string before = ground_key();
  scene_ = std::move(scene);
  if (ground_key() != before) solved_.clear();
  selected = std::min(selected, static_cast<int>(scene_.targets.size()) - 1);
  move_antenna(antenna_m_);
}

std::string Experiment::ground_key() const {
  return to_wire(scene_.soil, scene_.targets, scene_.antenna, scene_.line, scene_.seed,
                 scene_.instrument.speed_variation);
}

void Experiment::fit_depth() {
  const double listening_ns = scene_.line.time_window_ns - time_zero_ns(scene_.antenna);
  depth_m_ = velocity_from_permittivity(scene_.soil.permittivity) * listening_ns / 2;
  for (const SceneTarget& target : scene_.targets) depth_m_ = std::max(depth_m_, target.depth_m + 3 * target.radius_m);
}

void Experiment::move_antenna(double position_m) {
  antenna_m_ = std::clamp(position_m, 0.0, scene_.line.length_m);
  walked_from_m_ = std::min(walked_from_m_, antenna_m_);
  walked_to_m_ = std::max(walked_to_m_, antenna_m_);
}

void Experiment::start_walk(double position_m) {
  move_antenna(position_m);
  walked_from_m_ = walked_to_m_ = antenna_m_;
}

const SceneFiles* Experiment::files(App& app) {
  // Each file stays in the page's memory, so none is written for the places that a drag passes through.
  if (ImGui::IsMouseDown(0) && files_key_ != to_wire(scene_, solved_.size())) return nullptr;
  files_key_ = to_wire(scene_, solved_.size());
  return files_.update(files_key_, [&] { return write_files(app.engine, {scene_, solved_}); });
}

void Experiment::draw_files_setback() { draw_setback(files_); }

void Experiment::simulate(App& app) {
  query_.update(app.engine, {scene_, solved_, recipe}, {urgency_of(scene_)});
  if (query_.take_news()) radargram_.show(query_.reply()->radargram);
}

Drawn Experiment::draw(App& app, ImRect area, const Showing& showing) {
  constexpr float least_share = 0.25F, most_share = 0.45F, widest_trace = 130, title_height = 28;
  const float trace_width = showing.trace_room ? std::min(widest_trace, area.GetWidth() / 6) : 0;
  const ImRect trace_room = cut_right(area, trace_width);
  const ImRect columns = inside_axes(area);
  // True to scale, where the room allows.
  const float true_height = static_cast<float>(columns.GetWidth() * depth_m_ / scene_.line.length_m);
  const float air = showing.antenna ? air_height : title_height;
  const float room = std::max(0.0F, columns.GetHeight() - air - gap);
  const float height = std::floor(std::clamp(true_height, least_share * room, most_share * room));
  const float surface = cut_top(area, air + height + gap).Min.y + air;
  Drawn drawn{
      {{columns.Min.x, surface, columns.Max.x, surface + height}, {"", 0, scene_.line.length_m}, {"", depth_m_, 0}}};

  simulate(app);
  RadargramStyle style = radargram_style(app);
  style.contrast = 1;
  style.read_out = showing.read_out;
  style.pans = !showing.antenna;
  style.scales.antenna_separation_m = scene_.antenna.separation_m;
  if (showing.depth_axis) style.scales.velocity_m_per_ns = velocity_from_permittivity(scene_.soil.permittivity);
  if (query_.error() == nullptr) drawn.picture = radargram_.draw(area, style);
  if (drawn.picture) {
    const Picture& picture = *drawn.picture;
    drawn.ground.x = {"", picture.sight.left * scene_.line.trace_spacing_m,
                      picture.sight.right * scene_.line.trace_spacing_m};
    drawn.trace = {trace_room.Min.x, picture.area.Min.y, trace_room.Max.x - gap, picture.area.Max.y};
    if (showing.walked_only) cover_unwalked(picture);
  } else {
    const Panel panel("waiting", area, {.margin = {columns.Min.x - area.Min.x, padding}});
    draw_setback(query_);
    if (query_.busy() && progress("Simulating the line", query_.progress())) query_.cancel();
  }

  if (showing.movable_targets) drag_targets(drawn.ground);
  if (showing.antenna) drag_antenna(drawn);
  draw_ground(drawn.ground, showing, app.project().units);
  return drawn;
}

void Experiment::draw_ground(const Chart& ground, const Showing& showing, Units units) {
  paint_depth_scale(ground, units);
  showing.covered_soil ? paint_covered_soil(ground) : paint_soil(ground, scene_, line());
  if (showing.antenna && antenna_m_ >= ground.x.from && antenna_m_ <= ground.x.to) paint_antenna(ground, antenna_m_);
  if (showing.covered_soil) return;
  const Clip clip(ground.area);
  for (const SceneTarget& target : scene_.targets) paint_buried(ground, target);
  if (!showing.movable_targets || !showing.marks_selection || selected < 0) return;
  const SceneTarget& target = scene_.targets[selected];
  const Disc disc = disc_of(ground, target);
  paint_ring(disc.centre, disc.radius + 6, ink::selected);
  const bool on_the_left = disc.centre.x < ground.area.GetCenter().x;
  paint_tag(disc.centre + ImVec2((on_the_left ? 1 : -1) * (disc.radius + padding), 0),
            length_text(target.depth_m, short_unit(units)) + " deep", on_the_left ? align::left : align::right);
}

void Experiment::drag_targets(const Chart& ground) {
  constexpr double steps_per_m = 1000;
  const Clip clip(ground.area);
  for (int index = 0; index < std::ssize(scene_.targets); ++index) {
    const Disc disc = disc_of(ground, scene_.targets[index]);
    const float reach = std::max(disc.radius, touch_size / 2);
    const Gesture touch =
        gesture(text("Buried object {}", index + 1), inset({disc.centre, disc.centre}, -reach, -reach));
    if (touch.hovering) ImGui::SetMouseCursor(ImGuiMouseCursor_ResizeAll);
    if (touch.began) {
      selected = index;
      grip_ = disc.centre - ImVec2(0, disc.radius) - touch.start;
    }
    if (!touch.dragging) continue;
    const ImVec2 top = ImClamp(touch.pointer + grip_, ground.area.Min + ImVec2(2, 4), ground.area.Max - ImVec2(2, gap));
    Scene moved = scene_;
    moved.targets[index].position_m = std::round(ground.x_at(top.x) * steps_per_m) / steps_per_m;
    moved.targets[index].depth_m = std::round(ground.y_at(top.y) * steps_per_m) / steps_per_m;
    change(std::move(moved));
  }
}

void Experiment::drag_antenna(const Drawn& drawn) {
  ImRect reach = drawn.ground.area;
  reach.Min.y -= air_height;
  const Gesture on_ground = gesture("Antenna's track", reach);
  for (const Gesture& touch : {on_ground, drawn.picture ? drawn.picture->gesture : Gesture()}) {
    if (!touch.dragging && !touch.tapped) continue;
    move_antenna(drawn.ground.x_at(touch.pointer.x));
    page::request_frame();
  }
}

void Experiment::cover_unwalked(const Picture& picture) const {
  constexpr float half_trace = 5;
  const Clip clip(picture.area);
  ImRect before = picture.area, after = picture.area;
  before.Max.x = place_of(picture, walked_from_m_, 0).x - half_trace;
  after.Min.x = place_of(picture, walked_to_m_, 0).x + half_trace;
  for (const ImRect& cover : {before, after}) {
    if (cover.GetWidth() > 0) fill(cover, theme().raised);
  }
}

}  // namespace rootecho::ui::lab
