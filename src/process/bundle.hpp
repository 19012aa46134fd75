#pragma once

#include <algorithm>
#include <functional>
#include <span>
#include <vector>

#include "process/fft.hpp"
#include "radargram/radargram.hpp"

/// Filters work on sixteen traces side by side. Running sums and recursive filters then become plain vector
/// arithmetic, with enough independent work to hide its latency, and a bundle stays in cache from step to step.
namespace rootecho::process {

inline constexpr int lane_count = 16;
inline constexpr int quad_size = 4;
inline constexpr int quads_per_row = lane_count / quad_size;

/// One sample of each trace of a bundle.
using Lanes = float __attribute__((ext_vector_type(lane_count)));

/// Readers and the steps that amplify hold amplitudes within this, so that sums of their squares stay finite whatever
/// the recipe.
inline constexpr float largest_amplitude = 1e15F;

template <class Values>
[[nodiscard]] inline Values bounded(const Values& values) {
  const Values low = -largest_amplitude, high = largest_amplitude;
  const Values raised = values < low ? low : values;
  return high < raised ? high : raised;
}

struct Bundle {
  std::vector<Lanes> rows;
  /// For a filter that cannot work in place: fill it, then swap it with `rows`.
  std::vector<Lanes> spare;
  /// The column of the line that each lane in use holds.
  std::span<const int> columns;

  [[nodiscard]] int samples() const { return static_cast<int>(rows.size()); }

  /// Takes up to lane_count whole traces; the other lanes repeat the last.
  void load(std::span<const float> traces, int sample_count);
  /// Gives as many traces as fit.
  void store(std::span<float> traces) const;

  /// Four neighbouring lanes of a row.
  [[nodiscard]] Quad& quad(int row, int index) { return reinterpret_cast<Quad*>(&rows[row])[index]; }
};

/// Changes each trace of a bundle without regard to the others. It may change the number of rows.
using Filter = std::function<void(Bundle&)>;

/// `count` whole traces from `first`.
[[nodiscard]] auto traces_of(auto& radargram, int first, int count) {
  return std::span(radargram.trace(first).data(), static_cast<std::size_t>(count) * radargram.samples);
}

/// For a filter that keeps the number of rows.
void filter_traces(const Filter& filter, Radargram& radargram);

/// Replaces each row by combine(row, sum of term(r) over the rows r within `half` of it); the end rows repeat.
/// A sum joins the tail of one segment to the head of the next. Nothing is ever subtracted, so rounding errors of the
/// direct wave do not reach the faint samples below it.
template <class Term, class Combine>
void with_moving_sum(Bundle& bundle, int half, Term term, Combine combine) {
  const int samples = bundle.samples(), width = 2 * half + 1;
  bundle.spare.resize(samples + width);
  const Lanes* const rows = bundle.rows.data();
  Lanes* const results = bundle.spare.data();
  for (int start = 0; start < samples; start += width) {
    Lanes tail = 0;
    for (int row = start + width - 1; row >= start; --row) {
      tail += term(rows[std::clamp(row - half, 0, samples - 1)]);
      results[row] = tail;
    }
    Lanes head = 0;
    for (int row = start; row < std::min(start + width, samples); ++row) {
      results[row] = combine(rows[row], results[row] + head);
      head += term(rows[std::min(row + half + 1, samples - 1)]);
    }
  }
  bundle.spare.resize(samples);
  std::swap(bundle.rows, bundle.spare);
}

}  // namespace rootecho::process
