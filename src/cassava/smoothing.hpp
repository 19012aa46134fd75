#pragma once

#include <Eigen/Core>

namespace rootecho::cassava {

/// The mean along the first index over `reach` entries either way, fewer near the ends.
[[nodiscard]] Eigen::ArrayXXf moving_mean(const Eigen::Ref<const Eigen::ArrayXXf>& values, int reach);

}  // namespace rootecho::cassava
