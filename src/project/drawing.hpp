#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "project/colours.hpp"
#include "project/lengths.hpp"
#include "project/plan.hpp"

/// A map as a list of plain shapes, which the page, SVG, PNG and DXF all draw.
namespace rootecho {

enum class Layer {
  unsurveyed,
  surveyed,
  density,
  slice,
  backdrop,
  protection_area,
  obstacles,
  lines,
  roots,
  services,
  reinforcement,
  shading,
  targets,
  labels,
  trunks,
  trench,
  notes,
  sheet
};

/// A stroke follows its points, an area fills them, a dot and a label stand at the first. A picture's three points
/// are its top left, top right and bottom left corners.
enum class Form { stroke, area, dot, label, picture };
enum class Align { left, centre };

struct Picture {
  int columns = 0;
  int rows = 0;
  /// Row after row from the top.
  std::vector<std::uint8_t> rgba;
};

struct Shape {
  Form form = Form::stroke;
  Layer layer = Layer::sheet;
  Paint paint;
  std::vector<PlanPoint> points;
  /// The width of a stroke or dot, or the height of a label, on paper.
  double size_mm = 0;
  /// The width of a stroke or dot on the ground; the larger of the two is drawn.
  double size_m = 0;
  /// Below the surface, for each point; empty on the surface.
  std::vector<double> depths_m;
  /// A label is centred on its point from top to bottom.
  std::string words;
  Align align = Align::left;
  Picture picture;
};

struct LegendEntry {
  Form form = Form::area;
  Paint paint;
  std::string words;
};

struct Drawing {
  std::string title;
  /// In the order of painting. Ground that none covers is unsurveyed.
  std::vector<Shape> shapes;
  Bounds bounds;
  Paint background;
  /// What the colours stand for, and then the other symbols.
  std::string legend_title;
  std::vector<LegendEntry> legend;
  /// What the map cannot show, in sentences.
  std::vector<std::string> limits;
  /// The bearing of true north on the plan; empty for a section.
  std::optional<double> north_deg;
  /// How many of the legend's first entries make the scale of colours.
  std::size_t scale_entries = 0;
};

enum class MapView { depth, size, density, slice, wall };

struct MapStyle {
  MapView view = MapView::depth;
  /// The depth band of the density or slice; empty for all depths.
  std::optional<int> band;
  Units units = Units::metric;
  bool dark = false;
};

/// The largest of 1, 2 or 5 times a power of ten that is not above `limit`.
[[nodiscard]] double round_step(double limit);

/// A round length for a scale bar.
struct ScaleBar {
  double length_m = 0;
  std::string words;
};
[[nodiscard]] ScaleBar scale_bar(double longest_m, Units units);

/// Faint enough for the hatching to show through.
inline constexpr float backdrop_opacity = 0.5F;

/// The corners of a backdrop of this size, as a picture's Shape holds them; empty if its pins give no scale.
[[nodiscard]] std::vector<PlanPoint> corners_of(const Backdrop& backdrop, int columns, int rows);

}  // namespace rootecho
