#pragma once

#include <algorithm>
#include <numeric>

#include <Eigen/Core>

namespace rootecho::detect {

/// A moving mean over `reach` entries to either side, taken twice, which is close to a Gaussian.
template <class Value>
[[nodiscard]] Eigen::ArrayX<Value> smoothed(Eigen::ArrayX<Value> values, int reach) {
  const auto count = static_cast<int>(values.size());
  Eigen::ArrayX<Value> sums_before = Eigen::ArrayX<Value>::Zero(count + 1);
  for (int pass = 0; pass < 2; ++pass) {
    std::partial_sum(values.begin(), values.end(), sums_before.begin() + 1);
    for (int entry = 0; entry < count; ++entry) {
      const int first = std::max(0, entry - reach), end = std::min(count, entry + reach + 1);
      values[entry] = (sums_before[end] - sums_before[first]) / static_cast<float>(end - first);
    }
  }
  return values;
}

/// Where the parabola through three evenly spaced values peaks, in steps from the middle one.
[[nodiscard]] inline double peak_offset(double before, double middle, double after) {
  const double bend = before - 2 * middle + after;
  return bend < 0 ? std::clamp((before - after) / (2 * bend), -0.5, 0.5) : 0;
}

}  // namespace rootecho::detect
