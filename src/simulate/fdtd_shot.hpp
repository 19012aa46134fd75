#pragma once

#include <span>
#include <vector>

#include "simulate/fdtd_field.hpp"

namespace rootecho::simulate {

/// One pulse, from the transmitter through a grid to the receiver.
/// Cells that it cannot have reached are skipped, and so are those from which it could no longer return in time.
class Shot {
 public:
  /// With `whole_field`, cells are kept up to date even when the receiver will not hear them.
  Shot(const Scene& scene, const Grid& grid, std::span<const Node> nodes, bool whole_field);

  void run_to(int step);
  [[nodiscard]] float electric(int column, int row) const { return field_.electric(steps_run_, column, row); }
  /// At the scene's samples, once every step has been run.
  [[nodiscard]] std::vector<float> trace() const;

 private:
  /// An antenna between nodes is shared among the four around it.
  struct Tap {
    int column;
    int row;
    double share;
  };

  /// No wave from the antenna reaches a row before `straight_down_ns`, nor a point in it at a distance x along the
  /// line before `head_wave_ns` + x / c, the time of the path that runs through the air first.
  struct Earliest {
    double straight_down_ns = 0;
    double head_wave_ns = 0;
  };

  [[nodiscard]] std::vector<Tap> taps_at(double offset_m) const;
  [[nodiscard]] std::vector<Earliest> earliest_times(std::span<const Node> nodes) const;
  /// Halfway through a step.
  [[nodiscard]] double current_a(int step) const;
  void advance(int row, int step);

  const Scene* scene_;
  Grid grid_;
  bool whole_field_;
  YeeField field_;
  std::vector<Tap> transmitter_;
  std::vector<Tap> receiver_;
  std::vector<Earliest> earliest_;
  /// The received field after 0, 1, 2... steps.
  std::vector<double> received_;
  int steps_run_ = 0;
};

}  // namespace rootecho::simulate
