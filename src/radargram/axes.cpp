#include "radargram/axes.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace rootecho {
namespace {

/// Linear between entries, and carried on beyond the ends.
double value_at(std::span<const double> values, double index) {
  const double before = std::clamp(std::floor(index), 0.0, static_cast<double>(values.size() - 2));
  const auto entry = static_cast<std::size_t>(before);
  return std::lerp(values[entry], values[entry + 1], index - before);
}

/// The inverse of value_at, for values that only rise or only fall.
double index_of(std::span<const double> values, double value) {
  const bool rising = values.back() >= values.front();
  const auto after = std::partition_point(values.begin() + 1, values.end() - 1,
                                          [&](double entry) { return rising ? entry < value : entry > value; });
  const double change = *after - *(after - 1);
  const double fraction = change == 0 ? 0 : (value - *(after - 1)) / change;
  return static_cast<double>(after - values.begin() - 1) + fraction;
}

}  // namespace

std::optional<double> Axes::position_m(double column) const {
  if (positions_m.size() > 1) return value_at(positions_m, column);
  return trace_spacing_m.transform([&](double spacing_m) { return start_m + column * spacing_m; });
}

std::optional<double> Axes::column_at(double along_m) const {
  if (positions_m.size() > 1) return index_of(positions_m, along_m);
  return trace_spacing_m.transform([&](double spacing_m) { return (along_m - start_m) / spacing_m; });
}

GridPoint Axes::in_file(double column, double row) const {
  return {file_traces.size() > 1 ? value_at(file_traces, column) : origin.trace + column * step.trace,
          origin.sample + row * step.sample};
}

double Axes::column_of(double file_trace) const {
  return file_traces.size() > 1 ? index_of(file_traces, file_trace) : (file_trace - origin.trace) / step.trace;
}

}  // namespace rootecho
