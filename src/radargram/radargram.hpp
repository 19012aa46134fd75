#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "radargram/axes.hpp"

namespace rootecho {

struct Antenna {
  /// The centre frequency: the user's, or else the one found in the data.
  std::optional<double> frequency_mhz;
  std::optional<double> separation_m;
};

/// Echoes along a line, or a stretch of one, stored trace after trace.
struct Radargram {
  int traces = 0;
  int samples = 0;
  std::vector<float> values;
  Axes axes;
  Antenna antenna;

  [[nodiscard]] static Radargram zeros(int trace_count, int sample_count, Axes grid = {}, Antenna source = {}) {
    return {trace_count, sample_count, std::vector<float>(static_cast<std::size_t>(trace_count) * sample_count),
            std::move(grid), source};
  }

  [[nodiscard]] std::span<float> trace(int column) { return {values.data() + offset(column), length()}; }
  [[nodiscard]] std::span<const float> trace(int column) const { return {values.data() + offset(column), length()}; }
  [[nodiscard]] float& at(int column, int row) { return values[offset(column) + row]; }
  [[nodiscard]] float at(int column, int row) const { return values[offset(column) + row]; }
  [[nodiscard]] double time_window_ns() const { return samples * axes.sample_interval_ns; }

 private:
  [[nodiscard]] std::size_t length() const { return static_cast<std::size_t>(samples); }
  [[nodiscard]] std::size_t offset(int column) const { return column * length(); }
};

}  // namespace rootecho
