#pragma once

#include <array>
#include <string>
#include <vector>

#include <magic_enum/magic_enum.hpp>

#include "project/scene.hpp"
#include "radargram/statistics.hpp"
#include "support/data_paths.hpp"
#include "support/lines.hpp"

namespace rootecho::testing {

/// A line of tests/data/simulated as gprMax computed it, and its scene rebuilt from the tables there.
struct ReferenceLine {
  Scene scene;
  Radargram radargram;
  double cell_m = 0;
};

/// The lines that the tables describe fully: even soil, no noise.
inline constexpr std::array even_soil_lines{"single-1", "single-2", "single-3",     "single-4",
                                            "single-5", "single-6", "three-depths", "crossing"};

[[nodiscard]] inline std::vector<SceneTarget> reference_targets(const std::string& file) {
  const Table truth = plain_table(source_path("tests/data/simulated/truth.csv"));
  std::vector<SceneTarget> targets;
  for (std::size_t row = 0; row < truth.rows.size(); ++row) {
    if (truth.cell(row, "file") != file) continue;
    targets.push_back({.material = magic_enum::enum_cast<Substance>(truth.cell(row, "material")).value_or(Substance{}),
                       .position_m = value_of(truth.number(row, "position_m")),
                       .depth_m = value_of(truth.number(row, "depth_m")),
                       .radius_m = value_of(truth.number(row, "radius_m")),
                       .permittivity = value_of(truth.optional_number(row, "permittivity")),
                       .conductivity_s_per_m = value_of(truth.optional_number(row, "conductivity_s_per_m"))});
  }
  return targets;
}

[[nodiscard]] inline ReferenceLine reference_line(const std::string& name) {
  const std::string file = name + ".DZT";
  const Table scenes = plain_table(source_path("tests/data/simulated/scenes.csv"));
  std::size_t row = 0;
  while (scenes.rows.at(row).front() != file) ++row;
  const auto number = [&](std::string_view column) { return value_of(scenes.number(row, column)); };

  Radargram radargram = load_line(source_path("tests/data/simulated/" + file));
  Scene scene{.name = name,
              .soil = {.permittivity = number("soil_permittivity"),
                       .conductivity_s_per_m = number("soil_conductivity_s_per_m")},
              .targets = reference_targets(file),
              .antenna = {.frequency_mhz = number("frequency_mhz"), .separation_m = number("antenna_separation_m")},
              .line = {number("length_m"), number("trace_spacing_m"), radargram.time_window_ns(), radargram.samples}};
  return {std::move(scene), std::move(radargram), number("cell_m")};
}

/// Less their mean trace, and with it the direct wave.
[[nodiscard]] inline std::vector<float> echoes_of(std::vector<float> traces, std::size_t samples) {
  std::vector<double> sums(samples);
  for (std::size_t index = 0; index < traces.size(); ++index) sums[index % samples] += traces[index];
  const double share = static_cast<double>(samples) / static_cast<double>(traces.size());
  for (std::size_t index = 0; index < traces.size(); ++index) {
    traces[index] -= static_cast<float>(share * sums[index % samples]);
  }
  return traces;
}

/// Pearson's correlation of two sets of traces, without their direct waves.
[[nodiscard]] inline double echo_correlation(std::vector<float> first, std::vector<float> second, std::size_t samples) {
  return correlation(echoes_of(std::move(first), samples), echoes_of(std::move(second), samples));
}

}  // namespace rootecho::testing
