#pragma once

#include <cmath>
#include <numbers>
#include <numeric>

#include "process/pipeline.hpp"
#include "radargram/random.hpp"
#include "support/lines.hpp"

/// Small lines whose truth is known: 500 MHz pulses, 0.1 ns a row and 2 cm a trace.
namespace rootecho::testing {

inline constexpr double interval_ns = 0.1, spacing_m = 0.02, velocity_m_per_ns = 0.1;

[[nodiscard]] inline float ricker(double time_ns) {
  const double square = std::pow(std::numbers::pi * 0.5 * time_ns, 2);
  return square > 50 ? 0 : static_cast<float>((1 - 2 * square) * std::exp(-square));
}

/// value(position in metres, time in nanoseconds) at every sample.
template <class Value>
[[nodiscard]] Radargram line_of(int traces, int samples, Value value) {
  Radargram line = Radargram::zeros(traces, samples, {.sample_interval_ns = interval_ns, .trace_spacing_m = spacing_m});
  for (int column = 0; column < traces; ++column) {
    for (int row = 0; row < samples; ++row) {
      line.at(column, row) = static_cast<float>(value(column * spacing_m, row * interval_ns));
    }
  }
  return line;
}

[[nodiscard]] inline Radargram noise(int traces, int samples, std::uint32_t seed = 1) {
  Random random(seed);
  return line_of(traces, samples, [&](double, double) { return random.uniform(-1, 1); });
}

[[nodiscard]] inline double point_echo(double x_m, double time_ns, double apex_m, double apex_ns) {
  const double arrival_ns = std::hypot(apex_ns, 2 * (x_m - apex_m) / velocity_m_per_ns);
  return ricker(time_ns - arrival_ns) * apex_ns / arrival_ns;
}

[[nodiscard]] inline Radargram after(const Radargram& line, std::string_view recipe) {
  return value_of(process::processed(line, recipe, {.frequency_mhz = 500}));
}

[[nodiscard]] inline double rms(std::span<const float> values) {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / std::ssize(values));
}

[[nodiscard]] inline double largest_difference(std::span<const float> first, std::span<const float> second) {
  if (first.size() != second.size()) return std::numeric_limits<double>::infinity();
  return std::transform_reduce(
      first.begin(), first.end(), second.begin(), 0.0F, [](float a, float b) { return std::max(a, b); },
      [](float a, float b) { return std::abs(a - b); });
}

[[nodiscard]] inline int peak_index(std::span<const float> values) {
  return static_cast<int>(std::ranges::max_element(values) - values.begin());
}

}  // namespace rootecho::testing
