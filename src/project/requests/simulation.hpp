#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/scene.hpp"
#include "project/wave_film.hpp"
#include "radargram/files.hpp"
#include "radargram/radargram.hpp"

/// Each of these refuses a scene that fails `check`.
namespace rootecho {

/// A scene's radargram as its instrument records it. The fast model is quick enough for an interactive request.
struct SimulateLine {
  static constexpr std::string_view name = "simulate_line";
  struct Reply {
    /// Its times count from time zero.
    Radargram radargram;
    std::vector<SceneTruth> truth;
    /// For drawing the section: how deep the record reaches, the stones, and each layer's depth under every trace.
    double section_depth_m = 0;
    std::vector<SceneTarget> stones;
    std::vector<std::vector<double>> layer_depths_m;
  };
  Scene scene;
  /// Every trace from SolveTraces, in order; or empty for the fast model.
  std::vector<float> solved;
  /// Processing steps for the radargram.
  std::string recipe = "none";
};

/// Some traces by FDTD, before the instrument. Each takes tens of milliseconds, so spread a line over several requests.
struct SolveTraces {
  static constexpr std::string_view name = "solve_traces";
  /// Trace after trace.
  using Reply = std::vector<float>;
  Scene scene;
  int first = 0;
  int count = 0;
  /// Empty for the usual size.
  std::optional<double> cell_m;
};

/// The wave field from one position of the antenna.
struct FilmWaves {
  static constexpr std::string_view name = "film_waves";
  using Reply = WaveFilm;
  Scene scene;
  double position_m = 0;
  int frames = 120;
};

/// The line of SimulateLine as a file, with the table that `evaluate` reads.
struct WriteSimulation {
  static constexpr std::string_view name = "write_simulation";
  struct Reply {
    Bytes dzt;
    std::string truth_csv;
  };
  Scene scene;
  /// As in SimulateLine.
  std::vector<float> solved;
  /// What the table calls the DZT file.
  std::string file = "scene.dzt";
};

/// The scene in a JSON file.
struct ReadScene {
  static constexpr std::string_view name = "read_scene";
  using Reply = Scene;
  FileRef file;
};

}  // namespace rootecho
