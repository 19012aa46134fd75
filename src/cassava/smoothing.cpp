#include "cassava/smoothing.hpp"

#include <algorithm>
#include <numeric>

namespace rootecho::cassava {

Eigen::ArrayXXf moving_mean(const Eigen::Ref<const Eigen::ArrayXXf>& values, int reach) {
  const int length = values.rows(), width = 2 * reach + 1;
  Eigen::ArrayXf counts(length);
  for (int index = 0; index < length; ++index)
    counts[index] = static_cast<float>(std::min(length, index + reach + 1) - std::max(0, index - reach));

  Eigen::ArrayXXf means(length, values.cols());
  // Padded at both ends, so that every mean is the same difference and the loop is vectorised.
  Eigen::ArrayXd sums = Eigen::ArrayXd::Zero(length + width);
  for (int line = 0; line < values.cols(); ++line) {
    const float* start = values.col(line).data();
    std::inclusive_scan(start, start + length, &sums[reach + 1], std::plus(), 0.0);
    sums.tail(reach).setConstant(sums[reach + length]);
    means.col(line) = (sums.tail(length) - sums.head(length)).cast<float>() / counts;
  }
  return means;
}

}  // namespace rootecho::cassava
