#include "simulate/fdtd_grid.hpp"

#include <algorithm>
#include <cmath>
#include <limits>

#include "radargram/text.hpp"
#include "simulate/cylinder.hpp"
#include "simulate/section.hpp"

namespace rootecho::simulate {
namespace {

constexpr double cells_per_soil_wavelength = 40;
constexpr double cells_per_shortest_wavelength = 18;
constexpr double fewest_cells_per_wavelength = 8;
/// Of the longest step that is stable in air.
constexpr double courant_fraction = 0.995;
constexpr int clear_cells = 6;
constexpr double max_cells = 4e6;
constexpr double max_cell_updates = 2e10;
/// The field vanishes on nodes inside metal, which acts as if it ended this many cells short of its outline.
constexpr double metal_swelling_cells = 0.3;

/// The part of a cell that lies inside a boundary, when the node is `inside_m` inside it.
double covered(double inside_m, double cell_m) { return std::clamp(0.5 + inside_m / cell_m, 0.0, 1.0); }

void blend(Node& node, const Medium& medium, double share) {
  if (std::isinf(node.conductivity_s_per_m) || share == 0) return;
  node.permittivity += static_cast<float>(share * (medium.permittivity - node.permittivity));
  node.conductivity_s_per_m += static_cast<float>(share * (medium.conductivity_s_per_m - node.conductivity_s_per_m));
}

}  // namespace

Extent audible_extent(const Scene& scene) {
  const double velocity = velocity_from_permittivity(lowest_permittivity(scene.soil));
  // The pulse's front runs ahead of its peak.
  const double one_way_ns = (scene.line.time_window_ns - time_zero_ns(scene.antenna) / 2) / 2;
  const double aside_m = std::max(velocity * one_way_ns, scene.antenna.separation_m / 2);
  return {aside_m, aside_m, scene.antenna.height_m, ground_of(scene).depth_after_m(one_way_ns)};
}

double usual_cell_m(const Scene& scene) {
  double slowest = highest_permittivity(scene.soil);
  for (const SceneTarget& target : scene.targets) {
    slowest = std::max(slowest, with_usual_values(target).permittivity.value_or(1));
  }
  const double wanted_m = std::min(wavelength_m(scene.antenna, scene.soil.permittivity) / cells_per_soil_wavelength,
                                   wavelength_m(scene.antenna, slowest) / cells_per_shortest_wavelength);
  // With whole cells between traces, a target has the same outline in each.
  const double spacing_m = scene.line.trace_spacing_m;
  return spacing_m < 2 * wanted_m ? wanted_m : spacing_m / std::ceil(spacing_m / wanted_m);
}

Result<Grid> plan_grid(const Scene& scene, const Extent& extent, double cell_m) {
  const double coarsest_m = wavelength_m(scene.antenna, scene.soil.permittivity) / fewest_cells_per_wavelength;
  if (!(cell_m > 0 && cell_m <= coarsest_m)) {
    return failure(ErrorKind::bad_setting,
                   text("the cell is {:g} m; give a size above 0 and up to {:.3g} m, at this frequency in this soil.",
                        cell_m, coarsest_m));
  }
  const auto cells_over = [&](double distance_m) { return std::ceil(distance_m / cell_m) + clear_cells + rim_cells; };
  const double step_ns = courant_fraction * cell_m / (light_m_per_ns * std::numbers::sqrt2);
  const double columns = rim_cells * std::ceil((cells_over(extent.left_m) + cells_over(extent.right_m)) / rim_cells);
  const double rows = cells_over(extent.up_m) + cells_over(extent.down_m);
  const double steps = std::ceil(scene.line.time_window_ns / step_ns);
  if (columns * rows > max_cells || columns * rows * steps > max_cell_updates) {
    return failure(ErrorKind::too_large,
                   text("a trace would take {:.3g} cells over {:.3g} steps, and FDTD stops at {:g} cells or {:g} "
                        "updates; shorten line.time_window_ns, give a cell above {:.3g} m, or use the fast model.",
                        columns * rows, steps, max_cells, max_cell_updates, cell_m));
  }
  return Grid{.cell_m = cell_m,
              .step_ns = step_ns,
              .columns = static_cast<int>(columns),
              .rows = static_cast<int>(rows),
              .steps = static_cast<int>(steps),
              .antenna_column = static_cast<int>(cells_over(extent.left_m)),
              .surface_row = static_cast<int>(cells_over(extent.up_m))};
}

ScenePainter::ScenePainter(const Scene& scene, const Grid& grid)
    : scene_(&scene), grid_(grid), buried_(stones_of(scene)) {
  buried_.insert(buried_.end(), scene.targets.begin(), scene.targets.end());
}

std::vector<Node> ScenePainter::nodes_around(double position_m) {
  const long first = std::lround(position_m / grid_.cell_m) - grid_.antenna_column;
  soil_columns_.erase(soil_columns_.begin(), soil_columns_.lower_bound(first));
  std::vector<Node> nodes(grid_.cells());
  for (int column = 0; column < grid_.columns; ++column) {
    std::vector<Node>& soil = soil_columns_[first + column];
    if (soil.empty()) soil = soil_column(static_cast<double>(first + column) * grid_.cell_m);
    for (int row = 0; row < grid_.rows; ++row) nodes[grid_.index(column, row)] = soil[row];
  }
  for (const SceneTarget& target : buried_) {
    const Cylinder cylinder = cylinder_of(target);
    const double offset_m = target.position_m - position_m, axis_m = cylinder.depth_m + cylinder.radius_m;
    if (cylinder.wall_m > 0) paint_disc(nodes, offset_m, axis_m, cylinder.radius_m, plastic_wall);
    paint_disc(nodes, offset_m, axis_m, cylinder.radius_m - cylinder.wall_m, cylinder.filling);
  }
  return nodes;
}

std::vector<Node> ScenePainter::soil_column(double position_m) const {
  const Ground ground = ground_of(*scene_);
  std::vector<Node> nodes(grid_.rows);
  for (std::size_t stratum = 0; stratum < ground.strata.size(); ++stratum) {
    const double top_m = stratum == 0 ? 0 : layer_depth_m(*scene_, stratum - 1, position_m);
    for (int row = grid_.surface_row; row < grid_.rows; ++row) {
      blend(nodes[row], ground.strata[stratum].medium, covered(grid_.depth_m(row) - top_m, grid_.cell_m));
    }
  }
  for (int row = grid_.surface_row; row < grid_.rows; ++row) {
    const auto factor = static_cast<float>(1 + soil_deviation(*scene_, position_m, grid_.depth_m(row)));
    nodes[row].permittivity = std::max(1.0F, nodes[row].permittivity * factor);
  }
  return nodes;
}

void ScenePainter::paint_disc(std::vector<Node>& nodes, double offset_m, double axis_m, double radius_m,
                              const std::optional<Medium>& filling) const {
  const double cell_m = grid_.cell_m, reach_m = radius_m + 2 * cell_m;
  const auto within = [&](double distance_m, int origin, int count) {
    return static_cast<int>(std::clamp(std::ceil(distance_m / cell_m) + origin, 0.0, static_cast<double>(count)));
  };
  const int left = within(offset_m - reach_m, grid_.antenna_column, grid_.columns);
  const int right = within(offset_m + reach_m, grid_.antenna_column, grid_.columns);
  const int bottom = within(axis_m + reach_m, grid_.surface_row, grid_.rows);
  // A disc thinner than a cell is spread over one and diluted, and thin metal takes its nearest node at least.
  const double drawn_m = std::max(radius_m, cell_m);
  const double dilution = radius_m * radius_m / (drawn_m * drawn_m + cell_m * cell_m / 12);
  const double metal_m = std::max(radius_m + metal_swelling_cells * cell_m, cell_m / std::numbers::sqrt2);
  for (int row = within(axis_m - reach_m, grid_.surface_row, grid_.rows); row < bottom; ++row) {
    for (int column = left; column < right; ++column) {
      const double distance_m = std::hypot(grid_.offset_m(column) - offset_m, grid_.depth_m(row) - axis_m);
      Node& node = nodes[grid_.index(column, row)];
      if (filling) {
        blend(node, *filling, (radius_m < cell_m ? dilution : 1) * covered(drawn_m - distance_m, cell_m));
      } else if (distance_m <= metal_m) {
        node.conductivity_s_per_m = std::numeric_limits<float>::infinity();
      }
    }
  }
}

}  // namespace rootecho::simulate
