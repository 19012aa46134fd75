#include "detect/gather.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

namespace rootecho::detect {

Eigen::ArrayXcf Gather::stack(int first, int count) const {
  Eigen::ArrayXcf sum = Eigen::ArrayXcf::Zero(traces.rows());
  for (int column = first; column < first + count; ++column) sum += strengths[column] * traces.col(column);
  return count > 0 ? Eigen::ArrayXcf(sum * (1 / strengths.segment(first, count).square().sum())) : sum;
}

Gather gather(const EchoImage& image, const fit::Hyperbola& curve, const Aperture& aperture, int rows_above,
              int rows_below) {
  const double moveout_left = (image.axes.time_ns(image.rows() - 1) - curve.apex_ns) / image.period_ns;
  const double half_m = reach_m(image, curve, {std::clamp(moveout_left, 0.0, aperture.moveout), aperture.ray_slope});
  const auto column_near = [&](double along_m) {
    return static_cast<int>(std::clamp<double>(std::ceil(image.column_at(along_m)), 0, image.columns()));
  };
  const int first = column_near(curve.position_m - half_m);
  const int count = column_near(curve.position_m + half_m) - first;
  const int rows = rows_above + 1 + rows_below;

  Gather flat{first,
              Eigen::ArrayXXcf::Zero(rows, count),
              Eigen::ArrayXd(count),
              Eigen::ArrayXf(count),
              Eigen::ArrayXf(count),
              Eigen::ArrayXcf(count)};
  for (int column = 0; column < count; ++column) {
    const double along_m = image.position_m(first + column);
    const ArmPoint point = arm_point(image, curve, along_m);
    const double row = image.axes.row_at(point.time_ns);
    flat.curve_rows[column] = row;
    flat.moveouts[column] = static_cast<float>(
        std::copysign((point.time_ns - curve.apex_ns) / image.period_ns, along_m - curve.position_m));
    flat.strengths[column] = point.strength;
    flat.turns[column] = std::polar(1.0F, point.phase_lead);

    const int top = static_cast<int>(std::floor(row)) - rows_above;
    const int skipped = std::max(0, -top), length = std::min(rows, image.rows() - 1 - top) - skipped;
    if (length <= 0) continue;
    const auto share = static_cast<float>(row - std::floor(row));
    const auto trace = image.values.col(first + column);
    flat.traces.col(column).segment(skipped, length) =
        std::conj(flat.turns[column]) *
        ((1 - share) * trace.segment(top + skipped, length) + share * trace.segment(top + skipped + 1, length));
  }
  return flat;
}

float amplitude_along(const EchoImage& image, const fit::Hyperbola& curve) {
  return std::abs(gather(image, curve, {.moveout = 1.75, .ray_slope = 1.4}, 0, 0).stack()[0]);
}

}  // namespace rootecho::detect
