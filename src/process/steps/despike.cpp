// An echo shows in neighbouring traces too; interference does not.
#include <cmath>

#include "process/filters.hpp"
#include "process/steps/steps.hpp"

namespace rootecho::process {
namespace {

constexpr double automatic_threshold = 2;
constexpr int margin = 2;

/// Whether the neighbours swing by at least this much, from lowest to highest, within `half` rows.
bool swing_reaches(std::span<const float> left, std::span<const float> right, int row, int half, float swing) {
  float lowest = left[row], highest = left[row];
  for (int distance = 0; distance <= half; ++distance) {
    const int above = std::max(row - distance, 0), below = std::min(row + distance, static_cast<int>(left.size()) - 1);
    for (const float value : {left[above], right[above], left[below], right[below]}) {
      lowest = std::min(lowest, value);
      highest = std::max(highest, value);
    }
    if (highest - lowest >= swing) return true;
  }
  return false;
}

void despike(Radargram& stretch, float threshold, int half) {
  if (stretch.traces <= margin) return;
  const Radargram original = stretch;
  for (int column = 0; column < stretch.traces; ++column) {
    const auto left = original.trace(column > 0 ? column - 1 : column + 2);
    const auto right = original.trace(column + 1 < stretch.traces ? column + 1 : column - 2);
    const std::span<float> trace = stretch.trace(column);
    for (int row = 0; row < stretch.samples; ++row) {
      const float expected = (left[row] + right[row]) / 2;
      if (!swing_reaches(left, right, row, half, 2 * std::abs(trace[row] - expected) / threshold))
        trace[row] = expected;
    }
  }
}

}  // namespace

Result<void> add_despiking(StepContext& context) {
  constexpr int least_half = 4, most_half = 64;
  const auto threshold = static_cast<float>(context.value(0, automatic_threshold));
  const int half = std::max(
      least_half, half_window(2 * context.traits().period_ns(), context.info().axes.sample_interval_ns, most_half));
  return context.add_blocks([=](Radargram& stretch, int /*padding*/) { despike(stretch, threshold, half); }, margin);
}

}  // namespace rootecho::process
