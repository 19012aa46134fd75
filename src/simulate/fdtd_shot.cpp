#include "simulate/fdtd_shot.hpp"

#include <algorithm>
#include <cmath>

#include "simulate/band.hpp"

namespace rootecho::simulate {
namespace {

/// Each sweep down the grid takes this many steps, a row apart, so that rows are reused while they are in the cache.
constexpr int steps_per_sweep = 12;
/// A front on a grid is blurred over a few cells.
constexpr int blur_cells = 6;

}  // namespace

Shot::Shot(const Scene& scene, const Grid& grid, std::span<const Node> nodes, bool whole_field)
    : scene_(&scene),
      grid_(grid),
      whole_field_(whole_field),
      field_(grid, nodes),
      transmitter_(taps_at(-scene.antenna.separation_m / 2)),
      receiver_(taps_at(scene.antenna.separation_m / 2)),
      earliest_(earliest_times(nodes)),
      received_(grid.steps + 1) {}

std::vector<Shot::Tap> Shot::taps_at(double offset_m) const {
  const double x = grid_.antenna_column + offset_m / grid_.cell_m;
  const double y = grid_.surface_row - scene_->antenna.height_m / grid_.cell_m;
  std::vector<Tap> taps;
  for (const int row : {static_cast<int>(y), static_cast<int>(y) + 1}) {
    for (const int column : {static_cast<int>(x), static_cast<int>(x) + 1}) {
      const double share = (1 - std::abs(x - column)) * (1 - std::abs(y - row));
      if (share > 0) taps.push_back({column, row, share});
    }
  }
  return taps;
}

std::vector<Shot::Earliest> Shot::earliest_times(std::span<const Node> nodes) const {
  const double cell_ns = grid_.cell_m / light_m_per_ns;
  std::vector<Earliest> times(grid_.rows);
  for (int row = grid_.surface_row; row + blur_cells < grid_.rows; ++row) {
    const auto across = nodes.subspan(grid_.index(0, row), grid_.columns);
    const double fastest = std::max(1.0F, std::ranges::min(across, {}, &Node::permittivity).permittivity);
    const Earliest& above = times[row + blur_cells - 1];
    times[row + blur_cells] = {above.straight_down_ns + cell_ns * std::sqrt(fastest),
                               above.head_wave_ns + cell_ns * std::sqrt(fastest - 1)};
  }
  return times;
}

double Shot::current_a(int step) const {
  const SceneAntenna& antenna = scene_->antenna;
  const double time_ns = (step + 0.5) * grid_.step_ns - time_zero_ns(antenna);
  return step < 0 ? 0 : pulse_current(antenna.wavelet, antenna.frequency_mhz, time_ns);
}

void Shot::advance(int row, int step) {
  const double spare_ns = (whole_field_ ? step : std::min(step, grid_.steps - step)) * grid_.step_ns;
  if (spare_ns < earliest_[row].straight_down_ns) return;
  const double aside_m = light_m_per_ns * (spare_ns - earliest_[row].head_wave_ns) + scene_->antenna.separation_m / 2;
  const int aside = static_cast<int>(aside_m / grid_.cell_m) + blur_cells;
  const int first = std::max(0, grid_.antenna_column - aside) / rim_cells * rim_cells;
  const int end = std::min(grid_.columns, ((grid_.antenna_column + aside) / rim_cells + 1) * rim_cells);
  field_.advance(step, row, first, end);
  if (row > grid_.surface_row + 1) return;

  for (const Tap& tap : transmitter_) {
    if (tap.row == row) field_.drive(step + 1, tap.column, row, tap.share * (current_a(step) - current_a(step - 1)));
  }
  for (const Tap& tap : receiver_) {
    if (tap.row == row) received_[step + 1] += tap.share * field_.electric(step + 1, tap.column, row);
  }
}

void Shot::run_to(int step) {
  const int last_row = grid_.rows - 2;
  while (steps_run_ < step) {
    const int together = std::min(steps_per_sweep, step - steps_run_);
    for (int front = 1; front < last_row + together; ++front) {
      for (int behind = std::max(0, front - last_row); behind < std::min(together, front); ++behind) {
        advance(front - behind, steps_run_ + behind);
      }
    }
    steps_run_ += together;
  }
}

std::vector<float> Shot::trace() const {
  const SceneLine& line = scene_->line;
  std::vector<float> samples(line.samples);
  for (int sample = 0; sample < line.samples; ++sample) {
    const double step = sample * line.time_window_ns / line.samples / grid_.step_ns;
    const auto before = static_cast<std::size_t>(step);
    samples[sample] = static_cast<float>(std::lerp(received_[before], received_[before + 1], step - std::floor(step)));
  }
  return samples;
}

}  // namespace rootecho::simulate
