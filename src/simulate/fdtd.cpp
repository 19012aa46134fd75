#include "simulate/fdtd.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"
#include "simulate/fdtd_shot.hpp"
#include "simulate/section.hpp"

namespace rootecho::simulate {
namespace {

constexpr double film_cell_over_usual = 1.7;
constexpr double film_air_over_depth = 0.2;
constexpr int max_film_frames = 400;
constexpr double max_film_pixels = 40'000;
/// The field that fills the film's scale, per gigahertz: about a tenth of what the antenna itself feels.
constexpr double film_volts_per_m_per_ghz = 300;

/// A wave is seen to go twice as far as an echo can come from, but there is nothing to see beyond the line's ends.
Extent film_extent(const Scene& scene, double position_m) {
  const Extent audible = audible_extent(scene);
  return {.left_m = std::clamp(position_m, audible.left_m, 2 * audible.left_m),
          .right_m = std::clamp(scene.line.length_m - position_m, audible.right_m, 2 * audible.right_m),
          .up_m = audible.up_m + film_air_over_depth * audible.down_m,
          .down_m = audible.down_m};
}

void add_frame(WaveFilm& film, const Shot& shot, int stride, float full_scale) {
  for (int row = 0; row < film.rows; ++row) {
    for (int column = 0; column < film.columns; ++column) {
      const float value = shot.electric(rim_cells + column * stride, rim_cells + row * stride) / full_scale;
      const float level = std::sqrt(std::min(std::abs(value), 1.0F));
      film.pixels.push_back(static_cast<std::int8_t>(std::copysign(INT8_MAX * level, value)));
    }
  }
}

}  // namespace

Result<std::vector<float>> fdtd_traces(const Scene& scene, int first, int count, std::optional<double> cell_m) {
  const std::vector<double> positions_m = antenna_positions_m(scene);
  if (first < 0 || count < 0 || count > std::ssize(positions_m) - first) {
    return failure(ErrorKind::bad_setting,
                   text("{} traces from trace {} were asked of a line of {}.", count, first, positions_m.size()));
  }
  const Result<Grid> grid = plan_grid(scene, audible_extent(scene), cell_m.value_or(usual_cell_m(scene)));
  if (!grid) return failure(grid);

  ScenePainter painter(scene, *grid);
  std::vector<float> values;
  for (const double position_m : std::span(positions_m).subspan(first, count)) {
    Shot shot(scene, *grid, painter.nodes_around(position_m), false);
    shot.run_to(grid->steps);
    const std::vector<float> trace = shot.trace();
    values.insert(values.end(), trace.begin(), trace.end());
  }
  return values;
}

Result<WaveFilm> film_waves(const Scene& scene, double position_m, int frames) {
  if (frames < 1 || frames > max_film_frames || !(position_m >= 0 && position_m <= scene.line.length_m)) {
    return failure(ErrorKind::bad_setting,
                   text("a film has 1 to {} frames, and is taken from a position on the line.", max_film_frames));
  }
  const Result<Grid> grid =
      plan_grid(scene, film_extent(scene, position_m), film_cell_over_usual * usual_cell_m(scene));
  if (!grid) return failure(grid);

  const int columns = grid->columns - 2 * rim_cells, rows = grid->rows - 2 * rim_cells;
  const int stride = static_cast<int>(std::ceil(std::sqrt(columns * rows / max_film_pixels)));
  WaveFilm film{.frames = frames,
                .columns = columns / stride,
                .rows = rows / stride,
                .left_m = position_m + grid->offset_m(rim_cells),
                .top_m = grid->depth_m(rim_cells),
                .pixel_m = stride * grid->cell_m};
  film.pixels.reserve(static_cast<std::size_t>(frames) * film.columns * film.rows);
  const auto full_scale = static_cast<float>(film_volts_per_m_per_ghz * scene.antenna.frequency_mhz / 1000);
  Shot shot(scene, *grid, ScenePainter(scene, *grid).nodes_around(position_m), true);
  for (int frame = 1; frame <= frames; ++frame) {
    const int step = grid->steps * frame / frames;
    shot.run_to(step);
    film.times_ns.push_back(step * grid->step_ns);
    add_frame(film, shot, stride, full_scale);
  }
  film.trace = shot.trace();
  return film;
}

}  // namespace rootecho::simulate
