#include <algorithm>
#include <cmath>
#include <cstring>
#include <numbers>

#include "process/filters.hpp"
#include "process/migration.hpp"

namespace rootecho::process {
namespace {

using std::numbers::pi;

/// The outer part of the aperture fades, as a sharp end would draw a false event.
constexpr double faded_share = 0.3;

/// Summing along a hyperbola weakens high frequencies by sqrt(f) and turns the phase by 45 degrees; this undoes both.
Filter half_derivative(const Radargram& radargram) {
  const int length = fast_length(radargram.samples + radargram.samples / 4);
  std::vector<Complex> response(length / 2 + 1);
  for (int bin = 0; bin < std::ssize(response); ++bin) {
    response[bin] = std::polar(std::sqrt(2 * pi * bin / (length * radargram.axes.sample_interval_ns)), -pi / 4);
  }
  return spectral_filter(length, response);
}

/// Where a hyperbola crosses the two traces that lie `offset` from its apex, between `row` and the next.
struct Crossing {
  int offset;
  int row;
  float upper_weight;
  float lower_weight;
};

std::vector<Crossing> hyperbola(const Radargram& radargram, int apex_row, double velocity_m_per_ns, int aperture) {
  const Axes& axes = radargram.axes;
  const double apex_ns = axes.time_ns(apex_row), spacing_m = axes.trace_spacing_m.value_or(0);
  std::vector<Crossing> crossings;
  for (int offset = 0; apex_ns >= axes.sample_interval_ns / 2 && offset <= aperture; ++offset) {
    const double time_ns = std::hypot(apex_ns, 2 * offset * spacing_m / velocity_m_per_ns);
    const double row = std::max(0.0, axes.row_at(time_ns));
    if (row >= radargram.samples - 1) break;
    const double fade = 0.5 - 0.5 * std::cos(pi * std::min(1.0, (1 - offset / (aperture + 1.0)) / faded_share));
    const double weight =
        (offset == 0 ? 0.5 : fade) * apex_ns / time_ns * std::sqrt(2 / (pi * time_ns)) * spacing_m / velocity_m_per_ns;
    const double lower_weight = weight * (row - std::floor(row));
    crossings.push_back(
        {offset, static_cast<int>(row), static_cast<float>(weight - lower_weight), static_cast<float>(lower_weight)});
  }
  return crossings;
}

Lanes lanes_at(const float* values) {
  Lanes lanes;
  std::memcpy(&lanes, values, sizeof lanes);
  return lanes;
}

}  // namespace

Radargram kirchhoff(Radargram radargram, double velocity_m_per_ns, int aperture) {
  if (!radargram.axes.trace_spacing_m) return radargram;
  aperture = std::min(aperture, radargram.traces);
  filter_traces(half_derivative(radargram), radargram);

  // Stored row by row with empty margins, neighbouring apexes are summed in one vector.
  const std::size_t width = radargram.traces + 2 * aperture + lane_count;
  std::vector<float> rows(width * radargram.samples);
  for (int column = 0; column < radargram.traces; ++column) {
    for (int row = 0; row < radargram.samples; ++row) rows[row * width + aperture + column] = radargram.at(column, row);
  }
  for (int apex_row = 0; apex_row < radargram.samples; ++apex_row) {
    const std::vector<Crossing> crossings = hyperbola(radargram, apex_row, velocity_m_per_ns, aperture);
    for (int first = 0; first < radargram.traces; first += lane_count) {
      Lanes sum = 0;
      for (const auto [offset, row, upper_weight, lower_weight] : crossings) {
        const float *upper = &rows[row * width + aperture + first], *lower = upper + width;
        sum += upper_weight * (lanes_at(upper - offset) + lanes_at(upper + offset)) +
               lower_weight * (lanes_at(lower - offset) + lanes_at(lower + offset));
      }
      const Lanes result = bounded(sum);
      for (int lane = 0; lane < std::min(lane_count, radargram.traces - first); ++lane) {
        radargram.at(first + lane, apex_row) = result[lane];
      }
    }
  }
  return radargram;
}

}  // namespace rootecho::process
