#pragma once

#include <map>
#include <optional>
#include <vector>

#include "project/scene.hpp"
#include "simulate/waves.hpp"

namespace rootecho::simulate {

/// Thickness of the absorbing rim, in cells. Rows are updated in runs of this many, a multiple of every SIMD width.
inline constexpr int rim_cells = 16;

/// The square cells around one position of the antenna. They move with it, so that its direct wave is the same in
/// every trace. Counts include the rim.
struct Grid {
  double cell_m = 0;
  double step_ns = 0;
  int columns = 0;
  int rows = 0;
  int steps = 0;
  /// The node on the surface under the antenna's midpoint.
  int antenna_column = 0;
  int surface_row = 0;

  [[nodiscard]] std::size_t cells() const { return static_cast<std::size_t>(columns) * rows; }
  [[nodiscard]] std::size_t index(int column, int row) const {
    return static_cast<std::size_t>(row) * columns + column;
  }
  [[nodiscard]] double offset_m(int column) const { return (column - antenna_column) * cell_m; }
  [[nodiscard]] double depth_m(int row) const { return (row - surface_row) * cell_m; }
};

/// How far a grid reaches from the antenna's midpoint on the surface, without its rim.
struct Extent {
  double left_m = 0;
  double right_m = 0;
  double up_m = 0;
  double down_m = 0;
};

/// As far as an echo can come from, through the soil, within the record.
[[nodiscard]] Extent audible_extent(const Scene& scene);

/// A fortieth of a wavelength in the soil, or less where a wet target or layer needs it.
[[nodiscard]] double usual_cell_m(const Scene& scene);

/// Refuses a cell that cannot carry the pulse, and a grid that would take too long.
[[nodiscard]] Result<Grid> plan_grid(const Scene& scene, const Extent& extent, double cell_m);

/// What the field at a node meets: the mean over its cell, which keeps curved boundaries second-order accurate.
struct Node {
  float permittivity = 1;
  /// Infinite in metal.
  float conductivity_s_per_m = 0;
};

/// Paints a scene onto its grid, for one position after another.
class ScenePainter {
 public:
  ScenePainter(const Scene& scene, const Grid& grid);
  /// Row after row. Quickest when positions rise.
  [[nodiscard]] std::vector<Node> nodes_around(double position_m);

 private:
  [[nodiscard]] std::vector<Node> soil_column(double position_m) const;
  void paint_disc(std::vector<Node>& nodes, double offset_m, double axis_m, double radius_m,
                  const std::optional<Medium>& filling) const;

  const Scene* scene_;
  Grid grid_;
  std::vector<SceneTarget> buried_;
  /// By their position in cells from the line's start. Soil is smooth, so its nearest column serves.
  std::map<long, std::vector<Node>> soil_columns_;
};

}  // namespace rootecho::simulate
