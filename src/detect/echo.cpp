#include "detect/echo.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <complex>
#include <numbers>

#include "detect/gather.hpp"
#include "detect/smoothing.hpp"

namespace rootecho::detect {
namespace {

using std::numbers::pi;

/// Rows to either side of the curve: those in which the pulse is timed, and those that its model covers.
constexpr int core_rows = 2 * rows_per_period / 3;
constexpr int model_rows = 5 * rows_per_period / 4;

constexpr Aperture first_aperture{.moveout = 0.9, .ray_slope = 1.2};
constexpr Aperture second_aperture{.moveout = 1.8, .ray_slope = 1.3};
constexpr Aperture full_aperture{.moveout = 3, .ray_slope = 1.4};
constexpr Aperture model_aperture{.moveout = 9, .ray_slope = 2.6};
constexpr int fewest_columns = 4;
/// A trace may count for this much more than is expected of it; beyond that, something else is crossing.
constexpr float strongest_share = 1.5F;

/// 1 in the middle, falling to 0 as a cosine over the outer `slope` rows.
Eigen::ArrayXf taper(int half, int slope) {
  const Eigen::ArrayXf inward =
      static_cast<float>(half + 1) - Eigen::ArrayXf::LinSpaced(2 * half + 1, -half, half).abs();
  return ((inward / slope).min(1) * static_cast<float>(pi / 2)).sin().square();
}

/// Every trace of a gather set against the stack of them all.
struct Comparison {
  Eigen::ArrayXcf wavelet;
  /// Both in units of the wavelet: its best factor in each trace, and that trace's energy.
  Eigen::ArrayXcf factors;
  Eigen::ArrayXf energies;
};

Comparison compare(const Gather& flat, Eigen::ArrayXcf wavelet, const Eigen::ArrayXf& window) {
  const Eigen::ArrayXf weights = window / ((window * wavelet.abs2()).sum() + 1e-20F);
  const Eigen::ArrayXcf probe = wavelet.conjugate() * weights;
  Comparison compared{std::move(wavelet), Eigen::ArrayXcf(flat.columns()), Eigen::ArrayXf(flat.columns())};
  for (int column = 0; column < flat.columns(); ++column) {
    compared.factors[column] = (probe * flat.traces.col(column)).sum();
    compared.energies[column] = (weights * flat.traces.col(column).abs2()).sum() + 1e-20F;
  }
  return compared;
}

Comparison compare_cores(const Gather& flat) {
  static const Eigen::ArrayXf window = taper(core_rows, core_rows);
  return compare(flat, flat.stack(), window);
}

double radians_per_row(const Eigen::ArrayXcf& wavelet) {
  const auto steps = wavelet.size() - 1;
  constexpr double usual = 2 * pi / rows_per_period;
  return std::clamp<double>(std::arg((wavelet.tail(steps) * wavelet.head(steps).conjugate()).sum()), usual / 2,
                            2 * usual);
}

/// From the middle of a wavelet to the nearest peak of its envelope, but no farther than a quarter period.
double rows_to_peak(const Eigen::ArrayXcf& wavelet) {
  const Eigen::ArrayXf power = wavelet.abs2();
  int row = core_rows;
  const int step = power[row + 1] > power[row] ? 1 : -1;
  while (std::abs(row - core_rows) < rows_per_period / 4 && power[row + step] > power[row]) row += step;
  return row - core_rows + peak_offset(power[row - 1], power[row], power[row + 1]);
}

std::vector<fit::Pick> picks_of(const EchoImage& image, const Gather& flat, const Comparison& compared) {
  // Clutter is alike over about half a wavelength, so closer picks are not independent.
  const double independence = std::min(1.0, 2 * image.spacing_m() / image.wavelength_m());
  const double frequency = radians_per_row(compared.wavelet);
  std::vector<fit::Pick> picks;
  picks.reserve(flat.columns());
  for (int column = 0; column < flat.columns(); ++column) {
    const std::complex<float> factor = compared.factors[column];
    const float power = std::norm(factor);
    const float share = std::sqrt(power) / flat.strengths[column];
    const float trust = power / compared.energies[column] * std::min(share, strongest_share / share);
    picks.push_back({image.position_m(flat.first_column + column),
                     image.axes.time_ns(flat.curve_rows[column] - std::arg(factor) / frequency),
                     independence * trust * flat.strengths[column]});
  }
  return picks;
}

/// Loose enough for the far side of a root, for a wide pipe and for an oblique crossing.
fit::FitOptions tracking_options(const EchoImage& image, const fit::Hyperbola& curve) {
  const double depth_m = image.velocity_m_per_ns * curve.apex_ns / 2;
  return {.pick_error_ns = pick_error_periods * image.period_ns,
          .velocity_m_per_ns = {image.velocity_m_per_ns, 0.08},
          .radius_m = {0, 0.15 * depth_m + 0.2 * image.wavelength_m()},
          .least_radius_m = -0.65 * depth_m,
          .iterations = 1};
}

/// One step of following: gives the echo with its picks and its new curve.
std::optional<Echo> refitted(const EchoImage& image, const fit::Hyperbola& curve, const Aperture& aperture) {
  const Gather flat = gather(image, curve, aperture, core_rows, core_rows);
  if (flat.columns() < fewest_columns || curve.apex_ns <= 0) return std::nullopt;
  const Comparison compared = compare_cores(flat);
  Echo echo{.picks = picks_of(image, flat, compared)};
  const fit::Hyperbola fitted = fit::fit_hyperbola(echo.picks, curve, tracking_options(image, curve)).curve;
  const double delay_ns = rows_to_peak(compared.wavelet) * image.axes.sample_interval_ns;
  for (fit::Pick& pick : echo.picks) pick.time_ns += delay_ns;
  echo.curve = fitted.moved_to(fitted.apex_ns + delay_ns);
  return echo;
}

/// Sums over one stretch of a hyperbola.
struct Tally {
  float agreement = 0;
  float expected = 0;
  float energy = 0;

  [[nodiscard]] Support support() const {
    return expected > 0 ? Support{agreement / std::sqrt(expected * energy), agreement / expected} : Support{};
  }
};

void weigh_support(Echo& echo, const Gather& flat, const Comparison& compared) {
  // In periods of moveout. A shallow hyperbola has little of that, so its core is a share of what it has.
  const float core_moveout = std::clamp(0.6F * flat.moveouts.abs().maxCoeff(), 0.3F, 1.0F);
  Tally whole, core, apex, left, right, tails;
  for (int column = 0; column < flat.columns(); ++column) {
    const float moveout = flat.moveouts[column], strength = flat.strengths[column];
    const auto count_in = [&](Tally& tally) {
      tally.agreement += strength * compared.factors[column].real();
      tally.expected += strength * strength;
      tally.energy += compared.energies[column];
    };
    count_in(whole);
    count_in(std::abs(moveout) <= core_moveout ? core : tails);
    if (std::abs(moveout) <= apex_moveout * core_moveout) {
      count_in(apex);
    } else if (std::abs(moveout) <= 1.4F * core_moveout) {
      count_in(moveout < 0 ? left : right);
    }
  }
  echo.whole = whole.support();
  echo.core = core.support();
  echo.apex = apex.support();
  echo.tails = tails.support();
  const auto [shorter, longer] = std::ranges::minmax({left, right}, {}, &Tally::expected);
  echo.cut_off = shorter.expected < 0.3F * longer.expected;
  const Support one = longer.support(), other = echo.cut_off ? one : shorter.support();
  echo.weaker_arm = {std::min(one.coherence, other.coherence), std::min(one.strength, other.strength)};
}

float level_amplitude(const EchoImage& image, const fit::Hyperbola& curve, const Gather& flat) {
  const auto row = static_cast<int>(std::clamp(image.axes.row_at(curve.apex_ns) + 0.5, 0.0, image.rows() - 1.0));
  std::array<std::complex<float>, 2> arms{};
  float expected = 1e-20F;
  for (int column = 0; column < flat.columns(); ++column) {
    if (std::abs(flat.moveouts[column]) <= apex_moveout) continue;
    arms[flat.moveouts[column] > 0 ? 1 : 0] += flat.strengths[column] * image.values(row, flat.first_column + column);
    expected += flat.strengths[column] * flat.strengths[column];
  }
  return (std::abs(arms[0]) + std::abs(arms[1])) / expected;
}

void add(const Echo& echo, float sign, EchoImage& image) {
  const auto length = static_cast<int>(echo.wavelet.size()) - 1;
  for (int column = 0; column < echo.factors.size(); ++column) {
    const double row = echo.rows[column];
    const int top = static_cast<int>(std::ceil(row)) - length / 2;
    const int skipped = std::max(0, -top), count = std::min(length, image.rows() - top) - skipped;
    if (count <= 0) continue;
    const auto share = static_cast<float>(std::ceil(row) - row);
    image.values.col(echo.first_column + column).segment(top + skipped, count) +=
        sign * echo.factors[column] *
        ((1 - share) * echo.wavelet.segment(skipped, count) + share * echo.wavelet.segment(skipped + 1, count));
  }
}

}  // namespace

std::optional<Echo> follow_again(const EchoImage& image, const fit::Hyperbola& curve) {
  std::optional<Echo> echo = refitted(image, curve, full_aperture);
  if (!echo) return std::nullopt;
  const Gather flat = gather(image, echo->curve, full_aperture, core_rows, core_rows);
  if (flat.columns() < fewest_columns || echo->curve.apex_ns <= 0) return std::nullopt;
  const Comparison compared = compare_cores(flat);
  echo->amplitude = std::abs(compared.wavelet[core_rows]);
  weigh_support(*echo, flat, compared);
  echo->level_share = level_amplitude(image, echo->curve, flat) / echo->amplitude;
  return echo->amplitude > 0 ? echo : std::nullopt;
}

std::optional<Echo> follow(const EchoImage& image, const fit::Hyperbola& guess) {
  fit::Hyperbola curve = guess;
  for (const Aperture& aperture : {first_aperture, second_aperture}) {
    if (const auto echo = refitted(image, curve, aperture)) curve = echo->curve;
  }
  return follow_again(image, curve);
}

void model(Echo& echo, const EchoImage& image) {
  static const Eigen::ArrayXf window = taper(model_rows, rows_per_period * 2 / 3);
  const Gather flat = gather(image, echo.curve, model_aperture, model_rows, model_rows);
  const auto near = static_cast<float>(full_aperture.moveout);
  const Eigen::ArrayXcf wavelet = flat.stack(static_cast<int>((flat.moveouts < -near).count()),
                                             static_cast<int>((flat.moveouts.abs() <= near).count()));
  const Comparison compared = compare(flat, wavelet, window);
  echo.wavelet = window * wavelet;

  // An echo's strength changes slowly along it, while what a crossing tail adds swings to and fro.
  const double steady_m = 0.25 * echo.curve.centre_depth_m() + 0.3 * image.wavelength_m();
  const auto reach = static_cast<int>(std::clamp(steady_m / image.spacing_m(), 1.0, 40.0));
  const Eigen::ArrayXcf shares = smoothed<std::complex<float>>(compared.factors * flat.strengths, reach) *
                                 smoothed<float>(flat.strengths.square(), reach).inverse();
  echo.first_column = flat.first_column;
  echo.rows = flat.curve_rows;
  echo.factors = shares * flat.turns * (flat.strengths / (shares.abs2().sqrt() / strongest_share).max(1));
}

void subtract(const Echo& echo, EchoImage& image) { add(echo, -1, image); }

void restore(const Echo& echo, EchoImage& image) { add(echo, 1, image); }

}  // namespace rootecho::detect
