#include "ui/cassava/strip_view.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "project/cassava_trial.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui {
namespace {

constexpr float title_height = 20;
constexpr float slice_share = 0.28F;
constexpr float axis_width = 24;
constexpr int slices_per_tick = 20;
/// Of a plant's box, either way.
constexpr int box_columns = 40;

FloatImage image_of(std::span<const std::uint8_t> greys, int columns) {
  return FloatImage::from_rows(std::vector<float>(greys.begin(), greys.end()), columns, greys.size() / columns);
}

Corners corners(const ImRect& area, bool mirrored) {
  return mirrored ? Corners{area.GetTR(), area.Min, area.GetBL(), area.Max} : corners_of(area);
}

}  // namespace

void StripView::update(App& app, const CassavaScan& scan) {
  if (shown_name_ != scan.name || shown_revision_ != app.history.revision()) {
    shown_name_ = scan.name;
    shown_revision_ = app.history.revision();
    if (std::string files = to_wire(scan.files, scan.sample); files != shown_files_) {
      shown_files_ = std::move(files);
      stack_.reset();
      pending_ = ask(app.engine, ReadSlices{scan, side_}, {Urgency::interactive});
    }
  }
  if (!pending_ || !pending_->ready()) return;
  stack_ = pending_->take();
  pending_.reset();
  imaged_slice_.reset();
  if (stack()) side_image_ = image_of(stack()->side_view, stack()->columns);
}

float StripView::x_of(int column) const {
  const float share = (column + 0.5F) / stack()->columns;
  return std::lerp(from_side_.Min.x, from_side_.Max.x, mirrored_ ? 1 - share : share);
}

int StripView::column_at(float x) const {
  const float share = (x - from_side_.Min.x) / from_side_.GetWidth();
  return std::clamp<int>((mirrored_ ? 1 - share : share) * stack()->columns, 0, stack()->columns - 1);
}

float StripView::y_of(double slice) const {
  return from_side_.Min.y + (slice + 0.5 - stack()->slices.first) / side_image_.rows() * from_side_.GetHeight();
}

void StripView::paint_pictures(int slice) {
  const SliceRange held = stack()->slices;
  const bool has_slice = slice >= held.first && slice <= held.last;
  if (has_slice && std::exchange(imaged_slice_, slice) != slice) {
    const std::size_t size = stack()->columns * stack()->rows;
    const auto greys = std::span(stack()->pixels).subspan((slice - held.first) * size, size);
    slice_image_ = image_of(greys, stack()->columns);
    // Echoes fade with depth, so each slice gets its own contrast.
    const float middle = mean(greys), reach = std::max(1.0, 4 * standard_deviation(greys));
    slice_shading_ = {.low = middle - reach, .high = middle + reach};
  }
  if (has_slice) {
    slice_image_.draw(corners(from_above_, mirrored_), slice_shading_);
  } else {
    paint_text(from_above_, "No such slice on this side", caption(), align::centre);
  }
  side_image_.draw(corners(from_side_, mirrored_), {.low = 0, .high = 255});
  if (has_slice)
    canvas().AddLine({from_side_.Min.x, y_of(slice)}, {from_side_.Max.x, y_of(slice)}, faded(rgb(0xFFFFFF), 0.7F));
  for (int tick = held.first; tick <= held.last; ++tick) {
    if (tick % slices_per_tick == 0)
      paint_text({from_side_.Min.x - gap * 0.75F, y_of(tick)}, text("{}", tick), caption(), align::right);
  }
}

void StripView::paint_plants(const App& app, const CassavaSession& session) const {
  // Over grey pictures, whatever the theme.
  constexpr ImU32 selected_ink = rgb(0xFFC53D), plant_ink = rgb(0x4CC9F0), gap_ink = rgb(0x999999);
  const Clip clip({from_above_.Min, from_side_.Max});
  for (int number = 1; number <= plants_per_scan; ++number) {
    const std::optional<PlantView> view = session.view_of(app, number, side_);
    if (!view) continue;
    const bool is_gap = std::ranges::contains(session.showing_scan(app)->gaps, number);
    const ImU32 ink = number == session.plant ? selected_ink : is_gap ? gap_ink : plant_ink;
    const float x = x_of(drag_ && drag_->plant == number ? drag_->column : view->column);
    const float reach = box_columns * from_side_.GetWidth() / stack()->columns;
    const ImRect box(x - reach, y_of(view->slices.first - 0.5), x + reach, y_of(view->slices.last + 0.5));
    canvas().AddLine({x, from_above_.Min.y}, {x, box.Min.y}, faded(ink, 0.6F));
    if (!is_gap) outline(box, ink, 3, number == session.plant ? 2.5F : 1.5F);
    paint_tag({x, from_side_.Min.y}, text("{}", number), align::centre, ink, rgb(0x111111));
  }
}

void StripView::answer(App& app, CassavaSession& session, const Gesture& touch) {
  const auto distance_to = [&](int number) {
    const std::optional<PlantView> view = session.view_of(app, number, side_);
    return view ? std::abs(x_of(view->column) - touch.start.x) : std::numeric_limits<float>::max();
  };
  const int nearest = std::ranges::min(std::views::iota(1, plants_per_scan + 1), {}, distance_to);
  const ImVec2 moved = touch.pointer - touch.start;
  if (touch.began) scrubbing_ = false;
  if (touch.dragging && !drag_ && !scrubbing_) {
    scrubbing_ = distance_to(nearest) > touch_size / 2 || std::abs(moved.y) > std::abs(moved.x);
    if (!scrubbing_) drag_ = {nearest};
  }
  if (touch.tapped || drag_) session.plant = drag_ ? drag_->plant : nearest;
  if (drag_ && touch.dragging) drag_->column = column_at(touch.pointer.x);
  if ((touch.tapped || (touch.dragging && scrubbing_)) && touch.start.y > from_side_.Min.y) {
    const float share = (touch.pointer.y - from_side_.Min.y) / from_side_.GetHeight();
    session.slice = stack()->slices.first + std::clamp<int>(share * side_image_.rows(), 0, side_image_.rows() - 1);
  }
  if (drag_ && !touch.dragging) {
    session.edit_scan(app, [&](CassavaScan& scan) { correction_of(scan, drag_->plant, side_).column = drag_->column; });
    drag_.reset();
  }
}

void StripView::draw(App& app, CassavaSession& session, float height) {
  const CassavaScan& scan = *session.showing_scan(app);
  update(app, scan);
  mirrored_ = side_ == Side::right && !scan.same_direction;
  const std::string title = sentence(text("{} side", side_name(side_)));

  ImRect area = reserve(height);
  cut_left(area, axis_width);
  const std::string legend = text("{}{}: slice {} from above, then all slices from the side", title,
                                  mirrored_ ? ", mirrored" : "", session.slice);
  paint_text(cut_top(area, title_height), legend, caption());
  if (!stack()) {
    fill(area, theme().panel, rounding);
    paint_text(inset(area, gap, 0), stack_ ? sentence(stack_->error().cause) : "Reading…", caption(), align::centre);
    return;
  }
  const Gesture touch = gesture(title, area);
  from_above_ = cut_top(area, std::floor(area.GetHeight() * slice_share));
  cut_top(area, 2);
  from_side_ = area;
  answer(app, session, touch);
  paint_pictures(session.slice);
  paint_plants(app, session);
}

}  // namespace rootecho::ui
