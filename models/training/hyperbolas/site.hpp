#pragma once

#include "example.hpp"
#include "project/scene.hpp"
#include "simulate/ground.hpp"

/// Waves scale with their frequency, so every scene is drawn at 1000 MHz, where a period is 1 ns. What is left of
/// other frequencies after the engine's resampling is a wider range of losses, sizes and antenna separations.
namespace rootecho::training {

inline constexpr double frequency_mhz = 1000;
inline constexpr double rows_per_ns = 8;

/// One cylinder's echo from the fast model.
struct Echo {
  /// The row of `flank` at which the echo of the top lies.
  static constexpr double apex_row = 2 * rows_per_ns;

  SceneTarget target;
  double apex_ns = 0;
  /// From the apex outwards, one column every `Site::offset_step_m`.
  Image flank;
  /// The largest value at the apex, which for a root is usually its far side's.
  double peak = 0;
};

/// One soil under one antenna, with echoes from which many scenes are put together: that takes a hundredth of the
/// time that simulating each would.
struct Site {
  simulate::Ground ground;
  double velocity_m_per_ns = 0;
  double offset_step_m = 0;
  /// Time zero is at Echo::apex_row.
  Eigen::ArrayXf direct_wave;
  /// By time.
  std::vector<Echo> targets;
  /// The same small root at every depth, by time: the grain of the soil, and the measure of a usual echo.
  std::vector<Echo> probes;

  [[nodiscard]] double usual_peak(double time_ns) const;
  /// The two-way time of a target's top echo, at a distance from its axis.
  [[nodiscard]] double time_ns(const SceneTarget& target, double offset_m) const;
};

[[nodiscard]] Site random_site(Random& random);

}  // namespace rootecho::training
