#include "survey/density.hpp"

#include <algorithm>

#include "project/drawing.hpp"
#include "project/plan.hpp"

namespace rootecho::survey {
namespace {

constexpr double step_m = 0.05;
constexpr double fewest_bands = 4;

Density empty_density(const TreeMap& map) {
  Bounds bounds;
  double deepest_m = 0;
  for (const MapLine& line : map.lines) {
    if (line.left_out) continue;
    for (const PlanPoint point : line.points) bounds.add(point);
    deepest_m = std::max(deepest_m, line.depth_reached_m.value_or(0));
  }
  Density density{.all_depths = std::vector<Density::Cell>(Density::sectors)};
  if (!bounds.empty()) density.centre = map.tree.trunks.empty() ? bounds.centre() : map.tree.trunks.front().at;
  if (deepest_m <= 0) return density;
  density.band_m = round_step(deepest_m / fewest_bands);
  density.bands.assign(static_cast<std::size_t>(std::ceil(deepest_m / density.band_m)), density.all_depths);
  return density;
}

}  // namespace

Density density_of(const TreeMap& map) {
  Density density = empty_density(map);
  for (const MapLine& line : map.lines) {
    if (line.left_out) continue;
    const std::vector<PlanPoint> points = subdivided(line.points, step_m);
    for (std::size_t step = 1; step < points.size(); ++step) {
      const int sector = sector_of(density.centre, between(points[step - 1], points[step], 0.5));
      const double length_m = distance(points[step - 1], points[step]);
      density.all_depths[sector].line_m += length_m;
      for (std::size_t band = 0; band < density.bands.size() && band * density.band_m < line.depth_reached_m; ++band) {
        density.bands[band][sector].line_m += length_m;
      }
    }
  }
  for (const MapTarget& placed : map.targets) {
    if (!is_root(map, placed)) continue;
    const int sector = sector_of(density.centre, placed.at);
    ++density.all_depths[sector].roots;
    if (!placed.target.depth_m.value || density.bands.empty()) continue;
    const double band = std::clamp(*placed.target.depth_m.value / density.band_m, 0.0, density.bands.size() - 1.0);
    ++density.bands[static_cast<std::size_t>(band)][sector].roots;
  }
  return density;
}

}  // namespace rootecho::survey
