#include "ui/radargram/radargram_view.hpp"

#include <algorithm>
#include <cmath>

#include "ui/kit/format.hpp"
#include "ui/kit/text.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

/// Cells are centred on whole numbers.
constexpr double first_edge = -0.5;

/// Keeps an interval inside `count` cells, and no narrower than a few of them.
void confine(double& from, double& to, int count) {
  constexpr double fewest_cells = 12;
  const double length = std::min<double>(std::max(std::abs(to - from), fewest_cells), count);
  from = std::clamp((from + to - length) / 2, first_edge, first_edge + count - length);
  to = from + length;
}

void zoom_about(double& from, double& to, double fixed, double growth) {
  from = fixed + (from - fixed) / growth;
  to = fixed + (to - fixed) / growth;
}

/// How far to move an interval so that `value` is well inside it.
double shift_to_reach(double from, double to, double value) {
  const double margin = (to - from) / 20;
  return value < from + margin || value > to - margin ? value - (from + to) / 2 : 0;
}

}  // namespace

void RadargramView::show(Transport& engine, const LineRef& line) {
  const auto is_this_line = [&](const Tiles& tiles) {
    return tiles.line().files.main.key == line.files.main.key && tiles.line().channel == line.channel;
  };
  if (shown_ && !is_this_line(*shown_)) {
    shown_.reset();
    coming_.reset();
    probe_.reset();
  }
  // A dragged slider changes the line in every frame: one picture is finished before the next is begun.
  std::string wanted = to_wire(line);
  if (shown_ && (coming_ || wanted == asked_)) return;
  asked_ = std::move(wanted);
  (shown_ ? coming_ : shown_) = std::make_unique<Tiles>(engine, line);
}

void RadargramView::show(const Radargram& radargram) {
  shown_ = radargram.values.empty() ? nullptr : std::make_unique<Tiles>(radargram);
  coming_.reset();
  asked_.clear();
}

Box RadargramView::sight_of(const LineShape& shape) const {
  // A longer line, shown whole, would shrink its hyperbolas to specks.
  constexpr int longest_whole = 2500, start_of_long = 1000;
  const int at_first = shape.traces <= longest_whole ? shape.traces : start_of_long;
  const Axes& axes = shape.axes;
  Box sight{first_edge, first_edge, first_edge + at_first, first_edge + shape.samples};
  if (view)
    sight = {axes.column_of(view->left), axes.row_of(view->top), axes.column_of(view->right),
             axes.row_of(view->bottom)};
  confine(sight.left, sight.right, shape.traces);
  confine(sight.top, sight.bottom, shape.samples);
  return sight;
}

void RadargramView::set_sight(const LineShape& shape, Box sight) {
  confine(sight.left, sight.right, shape.traces);
  confine(sight.top, sight.bottom, shape.samples);
  const GridPoint first = shape.axes.in_file(sight.left, sight.top),
                  last = shape.axes.in_file(sight.right, sight.bottom);
  view = {first.trace, first.sample, last.trace, last.sample};
}

void RadargramView::reveal(GridPoint point) {
  if (shape() == nullptr) return;
  const Box sight = sight_of(*shape());
  const double across = shift_to_reach(sight.left, sight.right, shape()->axes.column_of(point.trace));
  const double down = shift_to_reach(sight.top, sight.bottom, shape()->axes.row_of(point.sample));
  if (across == 0 && down == 0) return;
  set_sight(*shape(), {sight.left + across, sight.top + down, sight.right + across, sight.bottom + down});
}

void RadargramView::zoom(double growth) {
  if (shape() == nullptr) return;
  Box sight = sight_of(*shape());
  zoom_about(sight.left, sight.right, (sight.left + sight.right) / 2, growth);
  // A long line is first brought to the picture's own proportions, with all of its depth in sight.
  const bool is_long = sight.right - sight.left > sight.bottom - sight.top;
  if (growth < 1 || !is_long) zoom_about(sight.top, sight.bottom, (sight.top + sight.bottom) / 2, growth);
  set_sight(*shape(), sight);
}

void RadargramView::show_all() {
  if (shape() != nullptr)
    set_sight(*shape(), {first_edge, first_edge, first_edge + shape()->traces, first_edge + shape()->samples});
}

void RadargramView::centre_on(double column) {
  if (shape() == nullptr) return;
  const Box sight = sight_of(*shape());
  const double half_width = (sight.right - sight.left) / 2;
  set_sight(*shape(), {column - half_width, sight.top, column + half_width, sight.bottom});
}

void RadargramView::navigate(const Scene& scene, bool pans) {
  const Gesture& gesture = scene.gesture;
  const ImVec2 pan = pans ? gesture.pan : ImVec2();
  if (pan == ImVec2() && gesture.stretch == ImVec2(1, 1)) return;
  const ImVec2 first = scene.area.Min - pan, last = scene.area.Max - pan, fixed = gesture.pointer - pan;
  Box sight{scene.column_at(first.x), scene.row_at(first.y), scene.column_at(last.x), scene.row_at(last.y)};
  zoom_about(sight.left, sight.right, scene.column_at(fixed.x), gesture.stretch.x);
  zoom_about(sight.top, sight.bottom, scene.row_at(fixed.y), gesture.stretch.y);
  set_sight(*scene.shape, sight);
}

bool RadargramView::load(float pixels) {
  const auto is_settled = [&](Tiles& tiles) {
    const LineShape* shape = tiles.poll();
    if (shape == nullptr || tiles.error()) return tiles.error().has_value();
    const Box sight = sight_of(*shape);
    return tiles.fetch({sight.left, sight.right, pixels});
  };
  if (coming_ && is_settled(*coming_)) {
    shown_ = std::move(coming_);
    page::request_frame();
  }
  return shown_ && !coming_ && is_settled(*shown_);
}

std::optional<Scene> RadargramView::draw(ImRect area, const RadargramStyle& style) {
  constexpr float trace_width = 96;
  if (!shown_) return {};
  const ImRect whole = area;
  const ImRect trace_room = cut_right(area, style.show_trace ? trace_width : 0);
  const float pixels = std::max(1.0F, area.GetWidth());
  load(pixels);
  if (shown_->error() || shape() == nullptr) {
    const Panel panel(style.label, whole);
    if (const auto& error = shown_->error()) {
      empty_state("circle-alert", "This line cannot be shown", sentence(error->cause));
    } else {
      empty_state("audio-waveform", "Reading the line…", {});
    }
    return {};
  }

  Scene scene{inside_axes(area), shape(), sight_of(*shape()),
              style.scales.time_zero_ns.value_or(shape()->time_zero_ns)};
  if (scene.area.GetWidth() < 1 || scene.area.GetHeight() < 1) return {};
  if (style.interactive) scene.gesture = gesture(style.label, scene.area);
  navigate(scene, style.pans);
  scene.sight = sight_of(*scene.shape);
  const float reach = scene.shape->spread / style.contrast;
  const Shading shading{style.colours, scene.shape->centre - reach, scene.shape->centre + reach};

  if (scene.gesture.tapped) probe_ = scene.to_grid(scene.gesture.pointer);
  if (scene.gesture.hovering) probe_.reset();
  const ImVec2 pointer = scene.gesture.hovering ? scene.gesture.pointer
                         : probe_               ? scene.to_screen(*probe_)
                                                : ImVec2(-1, -1);
  const bool probing = scene.area.Contains(pointer);
  const auto trace = shown_->trace(scene.column_at(probing ? pointer.x : scene.area.GetCenter().x));
  {
    const Clip clip(scene.area);
    shown_->draw(
        {scene.sight.left, scene.sight.right, pixels}, [&](double column) { return scene.screen_x(column); },
        scene.screen_y(first_edge), scene.screen_y(first_edge + scene.shape->samples), shading);
    if (probing && style.read_out) paint_read_out(scene, style.scales, pointer, trace);
  }
  paint_axes(scene, style.scales);
  if (style.show_trace) {
    paint_trace(scene, {trace_room.Min.x, scene.area.Min.y, trace_room.Max.x - padding, scene.area.Max.y}, trace,
                shading);
  }
  return scene;
}

}  // namespace rootecho::ui
