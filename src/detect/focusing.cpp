#include "detect/focusing.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "detect/arms.hpp"
#include "detect/smoothing.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::detect {
namespace {

constexpr Aperture stack_aperture{.moveout = 1.75, .ray_slope = 1.6};
/// Anything earlier, in periods, is part of the direct wave.
constexpr double earliest_apex = 0.6;
/// The stack may exceed its weaker arm by this factor.
constexpr float arm_tolerance = 1.5F;
/// An arm that the end of the line cuts to less than this share of its weight has no say.
constexpr float shortest_arm = 0.25F;

constexpr double nominal_velocity_m_per_ns = 0.1;
/// From wet clay to snow, and without a scale from sparse traces to a slow walk.
constexpr std::pair velocity_range_m_per_ns{0.05, 0.21};
constexpr std::pair columns_per_wavelength_range{4.0, 180.0};
constexpr double trial_ratio = 1.17;
/// Layers focus a little at the ends of the range, where little ground lies.
constexpr double extreme_handicap = 0.25;
/// The best trial must beat the median one by this factor to count as a measurement.
constexpr double clear_focus = 1.3;
constexpr double scan_columns_per_wavelength = 4;
constexpr double search_columns_per_wavelength = 6;
constexpr double clutter_block_wavelengths = 10;

/// An image's rows, each contiguous, so that stacking is a sum of shifted rows.
struct Planes {
  Eigen::ArrayXXf real;
  Eigen::ArrayXXf imaginary;

  explicit Planes(const EchoImage& image)
      : real(image.values.real().transpose()), imaginary(image.values.imag().transpose()) {}
};

/// A weighted sum for every apex of one row.
struct Sums {
  Eigen::ArrayXf real;
  Eigen::ArrayXf imaginary;
  Eigen::ArrayXf weight;

  explicit Sums(int columns) : real(Eigen::ArrayXf::Zero(columns)), imaginary(real), weight(real) {}

  void add(const Planes& planes, int row, int shift, float strength) {
    const auto count = real.size() - std::abs(shift);
    const int to = std::max(0, -shift), from = std::max(0, shift);
    real.segment(to, count) += strength * planes.real.col(row).segment(from, count);
    imaginary.segment(to, count) += strength * planes.imaginary.col(row).segment(from, count);
    weight.segment(to, count) += strength;
  }
};

void focus_row(const EchoImage& image, const Planes& planes, const fit::Hyperbola& curve, int row, Focus& focused) {
  Sums apex(image.columns()), left(image.columns()), right(image.columns());
  const int reach =
      std::min(static_cast<int>(reach_m(image, curve, stack_aperture) / image.spacing_m()), image.columns() - 1);
  float arm_weight = 0;
  for (int offset = 0; offset <= reach; ++offset) {
    const ArmPoint point = arm_point(image, curve, offset * image.spacing_m());
    const double lead_rows = point.phase_lead / (2 * std::numbers::pi) * rows_per_period;
    const auto from = static_cast<int>(std::lround(image.axes.row_at(point.time_ns) - lead_rows));
    if (from < 0 || from >= image.rows()) break;
    const bool on_arm = point.time_ns - curve.apex_ns > apex_moveout * image.period_ns;
    (on_arm ? right : apex).add(planes, from, offset, point.strength);
    if (offset > 0) (on_arm ? left : apex).add(planes, from, -offset, point.strength);
    if (on_arm) arm_weight += point.strength;
  }
  if (arm_weight == 0) return;

  const Eigen::ArrayXf weight = apex.weight + left.weight + right.weight;
  const Eigen::ArrayXf real = (apex.real + left.real + right.real) / weight;
  const Eigen::ArrayXf imaginary = (apex.imaginary + left.imaginary + right.imaginary) / weight;
  const Eigen::ArrayXf stack = (real.square() + imaginary.square()).sqrt() + 1e-12F;
  const auto support = [&](const Sums& arm) -> Eigen::ArrayXf {
    return (arm.weight > shortest_arm * arm_weight)
        .select(arm_tolerance * (arm.real * real + arm.imaginary * imaginary) / (stack * arm.weight), stack);
  };
  focused.stack.col(row) = stack;
  focused.balanced.col(row) = stack.min(support(left)).min(support(right)).max(0);
}

Focus focus_planes(const EchoImage& image, const Planes& planes, double velocity_m_per_ns, int row_step) {
  const int rows = (image.rows() + row_step - 1) / row_step;
  Focus focused{Eigen::ArrayXXf::Zero(image.columns(), rows), Eigen::ArrayXXf::Zero(image.columns(), rows)};
  for (int row = 0; row < rows; ++row) {
    const fit::Hyperbola curve{0, image.axes.time_ns(row * row_step), 0, velocity_m_per_ns, image.separation_m};
    if (curve.apex_ns >= earliest_apex * image.period_ns) focus_row(image, planes, curve, row, focused);
  }
  return focused;
}

/// Makes a wavelength span that many columns: by the velocity, or without a scale by the spacing.
void set_wavelength(EchoImage& image, double columns) {
  if (image.scaled) {
    image.velocity_m_per_ns = columns * image.spacing_m() / image.period_ns;
  } else {
    image.velocity_m_per_ns = nominal_velocity_m_per_ns;
    image.axes.trace_spacing_m = image.wavelength_m() / columns;
  }
}

/// A norm of the balanced stack that only its peaks count in. Their number does not grow with their width.
double sharpness(const EchoImage& image, const Planes& planes, double traces_per_column) {
  constexpr int row_step = rows_per_period / 2;
  const Eigen::ArrayXXf balanced = focus_planes(image, planes, image.velocity_m_per_ns, row_step).balanced;
  double total = 0;
  for (int row = 0; row < balanced.cols(); ++row) {
    const fit::Hyperbola curve = image.point_echo(0, image.axes.time_ns(row * row_step));
    // Clutter averages out as the root of the number of traces, which must not favour narrow hyperbolas.
    const double traces = std::min<double>(reach_m(image, curve, stack_aperture) / image.spacing_m(), image.columns()) *
                          traces_per_column;
    total += balanced.col(row).cube().square().sum() * std::pow(traces, 3);
  }
  return std::pow(total * image.spacing_m() / image.wavelength_m(), 1.0 / 6);
}

/// The sharpness for each number of columns to a wavelength.
std::vector<double> scan(EchoImage image, const std::vector<double>& trials) {
  // Squeezed amplitudes keep one bright patch from deciding alone.
  image.values *= (image.values.abs2() + 1).sqrt().sqrt().inverse();
  Planes planes(image);
  std::vector<double> found;
  double traces_per_column = 1;
  for (const double traces : trials) {
    while (traces / traces_per_column >= 2 * scan_columns_per_wavelength && image.columns() >= 4) {
      image = thinned(image, 2);
      planes = Planes(image);
      traces_per_column *= 2;
    }
    set_wavelength(image, traces / traces_per_column);
    found.push_back(sharpness(image, planes, traces_per_column));
  }
  return found;
}

}  // namespace

Focus focus(const EchoImage& image, double velocity_m_per_ns) {
  return focus_planes(image, Planes(image), velocity_m_per_ns, focus_row_step);
}

EchoImage focused_image(const Radargram& cleaned) {
  EchoImage image = analytic_image(cleaned);
  const auto [least, most] = image.scaled ? velocity_range_m_per_ns : columns_per_wavelength_range;
  const double to_columns = image.scaled ? image.period_ns / image.spacing_m() : 1;
  std::vector<double> trials(1 + static_cast<int>(std::log(most / least) / std::log(trial_ratio)));
  for (std::size_t trial = 0; trial < trials.size(); ++trial) {
    trials[trial] = least * to_columns * std::pow(trial_ratio, trial);
  }

  std::vector<double> found = scan(image, trials);
  for (std::size_t trial = 0; trial < trials.size(); ++trial) {
    const double outwards = 2.0 * trial / (trials.size() - 1) - 1;
    found[trial] *= 1 - extreme_handicap * outwards * outwards;
  }
  const auto best = static_cast<std::size_t>(std::ranges::max_element(found) - found.begin());
  const bool inside = best > 0 && best + 1 < found.size();
  const double columns =
      trials[best] * std::pow(trial_ratio, inside ? peak_offset(found[best - 1], found[best], found[best + 1]) : 0);
  image.focuses = inside && found[best] > clear_focus * median(found);
  set_wavelength(image, columns);
  return thinned(image, static_cast<int>(std::min<double>(columns / search_columns_per_wavelength, image.columns())));
}

Clutter::Clutter(const EchoImage& image, const Focus& focused) {
  const double wanted = image.columns() * image.spacing_m() / (clutter_block_wavelengths * image.wavelength_m());
  const auto blocks = static_cast<int>(std::clamp(wanted, 1.0, std::max(1.0, image.columns() / 16.0)));
  block_columns_ = image.columns() / blocks;
  medians_.resize(focused.stack.cols(), blocks);
  for (int block = 0; block < blocks; ++block) {
    for (int row = 0; row < medians_.rows(); ++row) {
      const auto cells = focused.stack.col(row).segment(Eigen::Index{block} * block_columns_, block_columns_);
      medians_(row, block) = static_cast<float>(median(std::vector<float>(cells.begin(), cells.end())));
    }
    // Smoothing steadies the estimate, but must not hide a layer or the first row's rise from nothing.
    const Eigen::ArrayXf rough = medians_.col(block);
    medians_.col(block) = smoothed<float>(rough, rows_per_period / focus_row_step).max(0.8F * rough) + 1e-9F;
  }
}

float Clutter::at(double column, double row) const {
  const auto last = static_cast<double>(medians_.cols() - 1);
  const double block = std::clamp(column / block_columns_ - 0.5, 0.0, last);
  const auto levels = medians_.row(std::clamp<Eigen::Index>(std::lround(row / focus_row_step), 0, medians_.rows() - 1));
  return std::lerp(levels[static_cast<int>(block)], levels[static_cast<int>(std::ceil(block))],
                   static_cast<float>(block - std::floor(block)));
}

std::vector<Peak> peaks(const Focus& focused, const Clutter& clutter, float least_contrast) {
  const Eigen::ArrayXXf& map = focused.balanced;
  const auto columns = static_cast<int>(map.rows()), rows = static_cast<int>(map.cols());
  std::vector<Peak> found;
  for (int row = 1; row + 1 < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const float strength = map(column, row);
      if (strength <= map(column, row - 1) || strength < map(column, row + 1)) continue;
      const int first = std::max(0, column - 2), count = std::min(columns, column + 3) - first;
      if (strength < map.block(first, row - 1, count, 3).maxCoeff()) continue;
      if (strength < least_contrast * clutter.at(column, row * focus_row_step)) continue;
      found.push_back({column, row * focus_row_step, strength});
    }
  }
  std::ranges::stable_sort(found, std::greater{}, &Peak::strength);
  return found;
}

}  // namespace rootecho::detect
