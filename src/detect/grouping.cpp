#include "detect/grouping.hpp"

#include <algorithm>
#include <cmath>

#include "detect/gather.hpp"
#include "detect/peeling.hpp"
#include "detect/smoothing.hpp"

namespace rootecho::detect {
namespace {

/// In periods. Two objects closer than the first cannot be told from one thick one; between the two, the shapes
/// must differ more clearly the closer they are.
constexpr double inseparable_gap = 2.2;
constexpr double clear_gap = 4;
/// In periods, from the far side of a thick root and of a huge one.
constexpr double usual_top = 2.9;
constexpr double farthest_top = 7;

/// A top must reach this share of the strongest echo, this multiple of the clutter, and in each arm this share of
/// its own strength.
constexpr float faintest_top = 0.14F;
constexpr float least_top_contrast = 2.5F;
constexpr float least_top_arm = 0.45F;

/// A lone pulse's envelope passes this share of its peak so many periods before that peak.
constexpr float onset_share = 0.3F;
constexpr double onset_periods = 0.6;

bool is_peak(const Eigen::ArrayXf& envelope, int row) {
  return envelope[row] > envelope[row - 1] && envelope[row] >= envelope[row + 1];
}

double peak_row(const Eigen::ArrayXf& envelope, int row) {
  return row + peak_offset(envelope[row - 1], envelope[row], envelope[row + 1]);
}

/// Where two echoes merge, the peak lies between them, while the leading edge still belongs to the first.
double first_pulse_row(const Eigen::ArrayXf& envelope, int peak) {
  const float level = onset_share * envelope[peak];
  int row = peak;
  while (row > 0 && envelope[row - 1] > level && envelope[row - 1] <= envelope[row]) --row;
  if (row == 0 || envelope[row - 1] > level) return peak_row(envelope, peak);
  const double onset = row - (envelope[row] - level) / (envelope[row] - envelope[row - 1]);
  return std::min(peak_row(envelope, peak), onset + onset_periods * rows_per_period);
}

/// For each row, what the weaker of the two arms holds of the whole stack.
Eigen::ArrayXf arm_shares(const Gather& flat, const Eigen::ArrayXcf& stack) {
  const auto edge = static_cast<float>(apex_moveout);
  const auto left = static_cast<int>((flat.moveouts < -edge).count());
  const auto right = static_cast<int>((flat.moveouts > edge).count());
  Eigen::ArrayXf shares = Eigen::ArrayXf::Ones(stack.size());
  for (const auto& [first, count] :
       {std::pair{0, left}, {left, flat.columns() - left - right}, {flat.columns() - right, right}}) {
    if (count < 2) continue;
    shares = shares.min((flat.stack(first, count) * stack.conjugate()).real() / (stack.abs2() + 1e-20F));
  }
  return shares;
}

}  // namespace

bool from_one_object(const Echo& one, const Echo& other, const EchoImage& image) {
  if (!under_one_apex(one.curve, other.curve, image)) return false;
  const auto [upper, lower] = std::ranges::minmax({one.curve, other.curve}, {}, &fit::Hyperbola::apex_ns);
  const double gap = (lower.apex_ns - upper.apex_ns) / image.period_ns;
  if (gap <= inseparable_gap) return true;

  fit::Hyperbola deeper = upper;
  deeper.apex_ns = lower.apex_ns;
  const double offset_m = reach_m(image, upper, {.moveout = 2, .ray_slope = 1.2});
  const double flattening = upper.moveout_ns(offset_m) - lower.moveout_ns(offset_m);
  const double expected = upper.moveout_ns(offset_m) - deeper.moveout_ns(offset_m);
  const double nearness = std::max(0.0, (clear_gap - gap) / (clear_gap - inseparable_gap));
  return flattening < std::lerp(0.55, 0.85, nearness) * expected;
}

Top find_top(const EchoImage& image, const fit::Hyperbola& curve, double latest_ns, float clutter) {
  // A top is clear of the direct wave. One far above is believed only if the shape is as narrow as a far side's.
  const double earliest_ns =
      std::min(curve.apex_ns, std::max(image.direct_wave_ns() + 0.75 * image.period_ns, 0.3 * curve.apex_ns));
  const double periods_above =
      std::min((curve.apex_ns - earliest_ns) / image.period_ns,
               std::clamp(-5 * curve.radius_m / image.wavelength_m(), usual_top, farthest_top));
  const int margin = rows_per_period + 2;
  const int above = margin + static_cast<int>(periods_above * rows_per_period);
  const int below =
      margin +
      static_cast<int>(std::clamp((latest_ns - curve.apex_ns) / image.period_ns, 0.0, farthest_top) * rows_per_period);
  const Gather flat = gather(image, curve, {.moveout = 2.5, .ray_slope = 1.2}, above, below);
  const Eigen::ArrayXcf stack = flat.stack();
  const Eigen::ArrayXf envelope = stack.abs2().sqrt();
  const Eigen::ArrayXf shares = arm_shares(flat, stack);
  const auto time_ns = [&](double row) { return curve.apex_ns + (row - above) * image.axes.sample_interval_ns; };

  const float faintest =
      std::max(faintest_top * envelope.tail(margin + below).maxCoeff(), least_top_contrast * clutter);
  const auto is_top = [&](int row) {
    const bool own = std::abs(row - above) <= rows_per_period / 3;
    return is_peak(envelope, row) && (own || (envelope[row] >= faintest && shares[row] >= least_top_arm));
  };
  int first = margin - rows_per_period / 3;
  while (first <= above + rows_per_period / 3 && !is_top(first)) ++first;
  if (!is_top(first)) return {curve.apex_ns};

  Top top{std::max(earliest_ns, time_ns(first_pulse_row(envelope, first)))};
  float strongest = faintest;
  for (int row = first + rows_per_period / 2; row + 1 < envelope.size(); ++row) {
    if (!is_peak(envelope, row) || envelope[row] < strongest) continue;
    strongest = envelope[row];
    top.echo_interval_ns = time_ns(peak_row(envelope, row)) - top.time_ns;
  }
  return top;
}

}  // namespace rootecho::detect
