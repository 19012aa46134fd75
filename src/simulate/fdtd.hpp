#pragma once

#include <optional>
#include <vector>

#include "project/scene.hpp"
#include "project/wave_film.hpp"

/// The full-wave solver, in volts per metre for a current of one ampere. A scene must pass `check` first.
/// Its world is flat, so it takes every target as crossed at right angles, without dip.
namespace rootecho::simulate {

/// Traces `first` to `first + count - 1` as a perfect instrument would record them, trace after trace. A trace does
/// not depend on which others are computed with it. Without a cell size, `usual_cell_m` is taken.
[[nodiscard]] Result<std::vector<float>> fdtd_traces(const Scene& scene, int first, int count,
                                                     std::optional<double> cell_m = {});

/// The pulse's journey from one position of the antenna, on a grid coarse enough to be quick.
[[nodiscard]] Result<WaveFilm> film_waves(const Scene& scene, double position_m, int frames);

}  // namespace rootecho::simulate
