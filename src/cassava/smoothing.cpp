#include "cassava/smoothing.hpp"

#include <algorithm>
#include <numeric>
#include <vector>

namespace rootecho::cassava {

Eigen::ArrayXXf moving_mean(const Eigen::ArrayXXf& values, int reach) {
  const int length = values.rows();
  Eigen::ArrayXXf means(length, values.cols());
  std::vector<double> sum_before(length + 1);
  for (int line = 0; line < values.cols(); ++line) {
    const float* start = &values(0, line);
    std::inclusive_scan(start, start + length, sum_before.begin() + 1, std::plus(), 0.0);
    for (int index = 0; index < length; ++index) {
      const int first = std::max(0, index - reach), end = std::min(length, index + reach + 1);
      means(index, line) = static_cast<float>(sum_before[end] - sum_before[first]) / static_cast<float>(end - first);
    }
  }
  return means;
}

}  // namespace rootecho::cassava
