#include <algorithm>
#include <array>

#include "radargram/text.hpp"
#include "report/drawings.hpp"
#include "survey/slices.hpp"

namespace rootecho::report {
namespace {

constexpr double path_mm = 0.8;
constexpr double casing_mm = 0.35;
constexpr double target_mm = 1.5;
constexpr double outline_mm = 0.45;
/// More names than this would hide the paths.
constexpr std::size_t most_named_paths = 120;

Bounds bounds_of(const TreeMap& map) {
  Bounds bounds;
  for (const MapLine& line : map.lines) {
    for (const PlanPoint point : line.points) bounds.add(point, line.half_width_m);
  }
  for (const Trunk& trunk : map.tree.trunks) bounds.add(trunk.at, protection_radius_m(trunk).value_or(0));
  for (const MapNote& note : map.tree.notes) bounds.add(note.at);
  for (const Obstacle& obstacle : map.tree.obstacles) {
    for (const PlanPoint point : obstacle.outline) bounds.add(point);
  }
  if (map.tree.trench) {
    for (const PlanPoint end : {map.tree.trench->start, map.tree.trench->end}) bounds.add(end);
  }
  constexpr double bare_reach_m = 5;
  if (map.lines.empty()) bounds.add({}, bare_reach_m);
  constexpr double margin_share = 0.03, least_margin_m = 0.05;
  const double margin_m = std::max(least_margin_m, margin_share * length(bounds.size()));
  for (const PlanPoint corner : {bounds.low, bounds.high}) bounds.add(corner, margin_m);
  return bounds;
}

class PlanPainter {
 public:
  PlanPainter(const TreeMap& map, const MapStyle& style) : map_(map), style_(style), colours_(palette(style.dark)) {}

  [[nodiscard]] Drawing paint(const std::optional<Picture>& backdrop, std::span<const DepthProfile> profiles) && {
    drawing_.bounds = bounds_of(map_);
    drawing_.background = colours_.unsurveyed;
    drawing_.limits = limits_of(map_, style_.units);
    drawing_.north_deg = map_.tree.georeference ? -map_.tree.georeference->bearing_deg : 0;
    add_ground();
    if (backdrop && map_.tree.backdrop) add_backdrop(*backdrop);
    if (style_.view == MapView::density) add_density();
    if (style_.view == MapView::slice) add_slice(profiles);
    add_obstacles();
    add_lines();
    if (style_.view == MapView::depth || style_.view == MapView::size) add_findings();
    add_trunks();
    add_trench_and_notes();
    drawing_.legend.push_back({Form::area, colours_.unsurveyed, "Not surveyed"});
    return std::move(drawing_);
  }

 private:
  void add(Shape shape) { drawing_.shapes.push_back(std::move(shape)); }
  [[nodiscard]] double extent_m() const { return length(drawing_.bounds.size()); }
  /// Beside a point, so as not to hide it.
  void add_label(Layer layer, Paint paint, PlanPoint at, std::string words) {
    constexpr double clearance_share = 0.007;
    add(label(layer, paint, at + PlanPoint{1, 1} * (clearance_share * extent_m()), std::move(words)));
  }
  void set_scale(const std::vector<LegendEntry>& entries) {
    drawing_.legend.insert(drawing_.legend.begin(), entries.begin(), entries.end());
    drawing_.scale_entries = entries.size();
  }
  void add_key(Form form, Paint paint, const std::string& words) {
    if (!std::ranges::contains(drawing_.legend, words, &LegendEntry::words)) {
      drawing_.legend.push_back({form, paint, words});
    }
  }
  [[nodiscard]] std::string depth_range(double step_m) const {
    return span_text(*style_.band * step_m, (*style_.band + 1) * step_m, short_unit(style_.units)) + " deep";
  }

  void add_ground() {
    constexpr double hatches_across = 70;
    add_hatching(drawing_.shapes, colours_, drawing_.bounds, extent_m() / hatches_across);
    for (const MapLine& line : map_.lines) {
      if (!line.left_out)
        add({Form::stroke, Layer::surveyed, colours_.surveyed, line.points, 0, 2 * line.half_width_m});
    }
  }

  void add_backdrop(Picture picture) {
    std::vector<PlanPoint> corners = corners_of(*map_.tree.backdrop, picture.columns, picture.rows);
    if (corners.empty()) return;
    add({.form = Form::picture,
         .layer = Layer::backdrop,
         .paint = {255, 255, 255, static_cast<std::uint8_t>(255 * backdrop_opacity)},
         .points = std::move(corners),
         .picture = std::move(picture)});
  }

  void add_density() {
    const Density& density = map_.density;
    const bool banded = style_.band >= 0 && style_.band < std::ssize(density.bands);
    const std::vector<Density::Cell>& cells = banded ? density.bands[*style_.band] : density.all_depths;
    std::vector<double> values{0};
    for (const Density::Cell& cell : cells) values.push_back(cell.per_m().value_or(0));
    const LengthUnit unit = rate_unit(style_.units);
    const ColourClasses classes(values, unit.per_metre, std::string(unit.one), false);
    drawing_.title = "Root density, " + (banded ? depth_range(density.band_m) : "all depths");
    drawing_.legend_title = "Roots under the line";
    set_scale(classes.legend(Form::area));
    for (const MapLine& line : map_.lines) {
      if (line.left_out) continue;
      const std::vector<PlanPoint> points = subdivided(line.points, line.half_width_m / 2);
      int painted_sector = -1;
      for (std::size_t step = 1; step < points.size(); ++step) {
        const int sector = sector_of(density.centre, between(points[step - 1], points[step], 0.5));
        if (sector != std::exchange(painted_sector, sector)) {
          // It starts a step early, or a sliver would show at the outside of a bend.
          add({Form::stroke,
               Layer::density,
               classes.paint(cells[sector].per_m()),
               {points.begin() + (step > 1 ? step - 2 : 0), points.begin() + step},
               0,
               2 * line.half_width_m});
        }
        drawing_.shapes.back().points.push_back(points[step]);
      }
    }
  }

  void add_slice(std::span<const DepthProfile> profiles) {
    style_.band = style_.band.value_or(0);
    drawing_.title = "Migrated slice, " + depth_range(map_.density.band_m / slices_per_band);
    drawing_.legend_title = "Echo in this slice";
    set_scale({{Form::area, ramp(0), "Weak"}, {Form::area, ramp(0.5), "Middling"}, {Form::area, ramp(1), "Strong"}});
    const survey::DepthSlice slice = survey::depth_slice(map_, profiles, *style_.band);
    if (slice.strengths.empty()) return;
    Picture picture{slice.columns, slice.rows};
    for (const float strength : slice.strengths) {
      const Paint paint = ramp(strength);
      const std::uint8_t alpha = strength < 0 ? 0 : 255;
      picture.rgba.insert(picture.rgba.end(), {paint.red, paint.green, paint.blue, alpha});
    }
    const auto [low, high] = slice.bounds;
    add({.form = Form::picture,
         .layer = Layer::slice,
         .paint = {255, 255, 255},
         .points = {{low.x_m, high.y_m}, high, low},
         .picture = std::move(picture)});
  }

  void add_obstacles() {
    for (const Obstacle& obstacle : map_.tree.obstacles) {
      if (obstacle.outline.size() < 3) continue;
      add({Form::area, Layer::obstacles, colours_.faint, obstacle.outline});
      Bounds box;
      for (const PlanPoint point : obstacle.outline) box.add(point);
      add(label(Layer::obstacles, colours_.ink, box.centre(), obstacle.name, Align::centre));
      add_key(Form::area, colours_.faint, "Obstacle");
    }
  }

  void add_lines() {
    // Close lines would hide a slice.
    if (style_.view == MapView::slice) return;
    for (const MapLine& line : map_.lines) {
      if (!line.left_out) add({Form::stroke, Layer::lines, colours_.faint, line.points, hairline_mm});
    }
  }

  [[nodiscard]] std::optional<double> measure(int target) const {
    const Target& found = map_.targets[target].target;
    return style_.view == MapView::size ? diameter_m(found) : found.depth_m.value;
  }

  /// Over the targets, at their depths.
  [[nodiscard]] Shape through(std::span<const int> targets, Form form, Layer layer, Paint paint, double size_mm) const {
    Shape shape{form, layer, paint, {}, size_mm};
    for (const int target : targets) {
      shape.points.push_back(map_.targets[target].at);
      shape.depths_m.push_back(map_.targets[target].target.depth_m.value.value_or(0));
    }
    return shape;
  }

  void add_path(const MapPath& path, const ColourClasses& classes) {
    constexpr std::array layers{Layer::roots, Layer::services, Layer::reinforcement};
    const Layer layer = layers[std::to_underlying(path.kind)];
    // What is sought takes the colours of the scale, and anything else one colour for its class.
    if (path.kind != class_of(map_, std::nullopt)) {
      const Paint paint =
          std::array{colours_.trunk, colours_.service, colours_.reinforcement}[std::to_underlying(path.kind)];
      add(through(path.targets, Form::stroke, layer, paint, target_mm));
      add_key(Form::stroke, paint, sentence(std::string(label_of(path.kind))));
      return;
    }
    add(through(path.targets, Form::stroke, layer, style_.dark ? colours_.faint : colours_.ink, path_mm + casing_mm));
    for (std::size_t place = 1; place < path.targets.size(); ++place) {
      const std::optional<double> first = measure(path.targets[place - 1]), second = measure(path.targets[place]);
      const Paint paint = classes.paint(first && second ? (*first + *second) / 2 : second ? second : first);
      add(through(std::span(path.targets).subspan(place - 1, 2), Form::stroke, Layer::shading, paint, path_mm));
    }
  }

  void add_findings() {
    const bool by_size = style_.view == MapView::size;
    const LengthUnit unit = short_unit(style_.units);
    const std::string_view depth = wording_of(map_.sought).depth;
    // Cover varies so little that a few deep echoes would leave all the bars in one colour.
    const bool linked_only = map_.sought == Sought::rebar && !map_.paths.empty();
    std::vector<double> values;
    bool all_measured = true;
    for (int target = 0; target < std::ssize(map_.targets); ++target) {
      all_measured = all_measured && measure(target);
      if (measure(target) && (!linked_only || map_.targets[target].path)) values.push_back(*measure(target));
    }
    const ColourClasses classes(values, 1 / unit.per_metre, std::string(unit.name), !by_size);
    drawing_.title = by_size ? "Plan by diameter" : text("Plan by {}", depth);
    drawing_.legend_title = by_size ? "Diameter" : sentence(text("{} to the top", depth));
    set_scale(classes.legend(Form::dot));
    if (!all_measured) add_key(Form::dot, unknown_paint, "Not measurable");
    for (const MapPath& path : map_.paths) add_path(path, classes);
    for (int target = 0; target < std::ssize(map_.targets); ++target) {
      add(through({&target, 1}, Form::dot, Layer::targets, colours_.ink, target_mm + casing_mm));
      add(through({&target, 1}, Form::dot, Layer::shading, classes.paint(measure(target)), target_mm));
    }
    if (map_.paths.size() <= most_named_paths) add_names();
  }

  /// Whoever drills needs a bar's cover beside it. Where nothing is linked, each crossing has its own.
  void add_names() {
    constexpr double clearance_share = 0.016;
    const double clearance_m = clearance_share * extent_m();
    const bool with_cover = map_.sought == Sought::rebar && style_.view == MapView::depth;
    const LengthUnit unit = short_unit(style_.units);
    for (std::size_t index = 0; index < map_.paths.size(); ++index) {
      const MapPath& path = map_.paths[index];
      const std::string cover = with_cover ? ": " + length_text(depth_m(map_, path), unit) : "";
      const PlanPoint tip = map_.targets[path.targets.back()].at;
      const PlanPoint beyond = rootecho::unit(tip - map_.targets[path.targets[path.targets.size() - 2]].at);
      add(label(Layer::labels, colours_.ink, tip + beyond * clearance_m, text("{}{}", index + 1, cover),
                Align::centre));
    }
    if (!with_cover || !map_.paths.empty() || map_.targets.size() > most_named_paths) return;
    for (const MapTarget& placed : map_.targets) {
      add(label(Layer::labels, colours_.ink, placed.at + PlanPoint{0, clearance_m},
                bare_length(placed.target.depth_m.value, unit), Align::centre));
    }
  }

  void add_trunks() {
    constexpr double trunk_mm = 3;
    for (const Trunk& trunk : map_.tree.trunks) {
      add({Form::dot, Layer::trunks, colours_.trunk, {trunk.at}, trunk_mm, trunk.stem_diameter_m.value_or(0)});
      add_key(Form::dot, colours_.trunk, "Trunk");
      if (const auto radius_m = protection_radius_m(trunk)) {
        add({Form::stroke, Layer::protection_area, colours_.protection, arc_points(trunk.at, *radius_m), outline_mm});
        add_key(Form::stroke, colours_.protection, "Root protection area");
      }
    }
  }

  void add_trench_and_notes() {
    if (const std::optional<Trench>& trench = map_.tree.trench) {
      add({Form::stroke, Layer::trench, colours_.trench, {trench->start, trench->end}, path_mm});
      add_label(Layer::trench, colours_.trench, trench->start, "A");
      add_label(Layer::trench, colours_.trench, trench->end, "B");
      add_key(Form::stroke, colours_.trench, dig_label(map_, trench->depth_m, style_.units));
    }
    for (const MapNote& note : map_.tree.notes) {
      add({Form::dot, Layer::notes, colours_.ink, {note.at}, path_mm});
      add_label(Layer::notes, colours_.ink, note.at, note.words);
    }
  }

  const TreeMap& map_;
  MapStyle style_;
  const Palette& colours_;
  Drawing drawing_;
};

}  // namespace

Drawing draw_map(const TreeMap& map, const MapStyle& style, const std::optional<Picture>& backdrop,
                 std::span<const DepthProfile> profiles) {
  Drawing drawing = style.view == MapView::wall && map.wall ? draw_wall(map, style)
                                                            : PlanPainter(map, style).paint(backdrop, profiles);
  if (!map.tree.name.empty()) drawing.title = text("{}: {}", map.tree.name, drawing.title);
  return drawing;
}

}  // namespace rootecho::report
