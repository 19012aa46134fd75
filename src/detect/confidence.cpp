#include "detect/confidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "detect/gather.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::detect {
namespace {

/// In the order of Clue. `./run train confidence` prints them.
constexpr std::array<double, clue_count> clue_weights{-11.99, 1.76,  0.56,  0.00,  1.71,  0.00, 1.14,
                                                      0.00,   1.99,  -0.58, 1.53,  -1.56, 0.00, 0.00,
                                                      -1.10,  -1.04, 0.00,  -2.64, 1.83,  -5.00};

/// For `auto`: a constant, the clues' log-odds, the network's and the higher of the two. The same command prints them.
constexpr std::array<double, 4> blend_weights{0.47, 0.35, 0.28, 0.18};
/// Neither side is believed beyond these log-odds, so the other can still outvote it.
constexpr double surest_odds = 5;
/// A share of votes is no chance, and says little that the clues do not.
constexpr double classical_score_weight = 0.3;

/// Beyond this, more contrast says no more.
constexpr float highest_contrast = 12;
/// Openings within these logarithms of a small target's are all plausible.
constexpr double narrowest_usual = -0.1;
constexpr double widest_usual = 0.3;
/// The direct wave's remains reach this many periods after it.
constexpr double direct_wave_periods = 0.9;
constexpr double most_peers = 3;
constexpr double farthest_peer_wavelengths = 20;
/// A bounce is weaker than this share of either target, and they are at most this many times their depth apart.
constexpr float strongest_bounce = 0.75F;
constexpr double longest_bounce = 1.5;

double log_odds(double chance) { return std::clamp(std::log(chance / (1 - chance)), -surest_odds, surest_odds); }

double chance_from(double odds) { return 1 / (1 + std::exp(-odds)); }

double bell(double distance) { return std::exp(-distance * distance); }

double usual_envelope(const EchoImage& image, const fit::Hyperbola& curve) {
  constexpr int probes = 24;
  constexpr double step_wavelengths = 0.3;
  const auto row = static_cast<int>(std::clamp(image.axes.row_at(curve.apex_ns), 0.0, image.rows() - 1.0));
  // A layer wanders, so each probe takes the strongest within half a period.
  const int first = std::max(0, row - rows_per_period / 2),
            count = std::min(image.rows(), row + rows_per_period / 2 + 1) - first;
  std::vector<float> powers{0};
  for (int probe = -probes; probe <= probes; ++probe) {
    const double column = image.column_at(curve.position_m + probe * step_wavelengths * image.wavelength_m());
    if (column < 0 || column >= image.columns()) continue;
    powers.push_back(image.values.col(static_cast<int>(column)).segment(first, count).abs2().maxCoeff());
  }
  return std::sqrt(quantile(std::move(powers), 0.3)) + 1e-9;
}

/// A wave that goes down to one target, across to the other and up makes a hyperbola between and below them.
double bounce_likeness(const Neighbour& own, const Neighbour& left, const Neighbour& right, const EchoImage& image) {
  const double left_m = left.top.centre_depth_m(), right_m = right.top.centre_depth_m();
  const double apart_m = right.top.position_m - left.top.position_m;
  if (apart_m > longest_bounce * std::max(left_m, right_m)) return 0;
  const double along_m = left.top.position_m + apart_m * left_m / (left_m + right_m);
  const double earliest_ns = (left.top.time_ns(along_m) + right.top.time_ns(along_m)) / 2 +
                             std::hypot(apart_m, right_m - left_m) / image.velocity_m_per_ns;
  // It may also pass through either target.
  const double delay_ns = left.echo_ns - left.top.apex_ns + right.echo_ns - right.top.apex_ns;
  const double miss_ns = own.echo_ns - std::clamp(own.echo_ns, earliest_ns - image.period_ns / 2,
                                                  earliest_ns + delay_ns + image.period_ns / 2);
  return std::min(left.chance, right.chance) * bell((own.top.position_m - along_m) / (0.4 * image.wavelength_m())) *
         bell(miss_ns / (0.6 * image.period_ns));
}

double peers_of(const Neighbour& own, std::span<const Neighbour> all, const EchoImage& image) {
  double peers = 0;
  for (const Neighbour& other : all) {
    const double wavelengths = std::abs(other.top.position_m - own.top.position_m) / image.wavelength_m();
    if (wavelengths < 1 || wavelengths > farthest_peer_wavelengths) continue;
    peers += other.chance * bell((other.echo_ns - own.echo_ns) / (0.5 * image.period_ns)) *
             bell(std::log((other.amplitude + 1e-9) / (own.amplitude + 1e-9)) / 0.8);
  }
  return peers;
}

}  // namespace

double Clues::odds() const { return std::inner_product(values.begin(), values.end(), clue_weights.begin(), 0.0); }

double Clues::chance() const { return chance_from(odds()); }

Clues clues_of(const Echo& echo, const fit::Hyperbola& top, const EchoImage& image, float clutter) {
  const fit::Hyperbola usual = image.point_echo(top.position_m, top.apex_ns);
  const double opening = std::log((top.offset_m(image.period_ns) + 1e-9) / (usual.offset_m(image.period_ns) + 1e-9));
  const Gather before = gather(image, echo.curve, {.moveout = 3, .ray_slope = 1.4}, 0, 0);
  const float held = std::sqrt((before.traces.abs2().sum() + 1e-20F) / (before.strengths.square().sum() + 1e-20F));
  const double after_direct = (echo.curve.apex_ns - image.direct_wave_ns()) / image.period_ns;

  using enum Clue;
  Clues clues;
  clues[contrast] = std::log(std::clamp(echo.amplitude / clutter, 1.0F, highest_contrast));
  clues[prominence] = std::log(std::clamp(echo.amplitude / usual_envelope(image, echo.curve), 0.3, 4.0));
  clues[coherence] = echo.whole.coherence;
  clues[core_coherence] = -std::log(1.03 - echo.core.coherence);
  clues[arm_coherence] = echo.weaker_arm.coherence;
  clues[arm_strength] = std::clamp(echo.weaker_arm.strength, 0.0F, 1.0F);
  clues[apex_strength] = std::clamp(echo.apex.strength, 0.0F, 1.0F);
  clues[tail_coherence] = echo.tails.coherence;
  clues[levelness] = std::min(echo.level_share, 1.5F);
  clues[width] = std::log(std::clamp(before.columns() * image.spacing_m() / image.wavelength_m(), 0.5, 6.0));
  clues[too_narrow] = std::clamp(narrowest_usual - opening, 0.0, 1.0);
  clues[too_wide] = std::clamp(opening - widest_usual, 0.0, 1.0);
  clues[share] = std::log(std::clamp(echo.amplitude / held, 0.02F, 1.0F));
  clues[shallowness] = std::pow(std::clamp(1 - after_direct / direct_wave_periods, 0.0, 1.0), 2);
  clues[cut_off] = echo.cut_off ? 1 : 0;
  return clues;
}

void add_neighbours(Clues& clues, const Neighbour& own, std::span<const Neighbour> all, const EchoImage& image) {
  clues[Clue::peers] = std::log1p(std::min(most_peers, peers_of(own, all, image)));
  std::vector<const Neighbour*> left, right;
  for (const Neighbour& other : all) {
    if (other.amplitude <= own.amplitude) continue;
    const double excess = std::min(3.0, std::log(other.amplitude / (own.amplitude + 1e-9)));
    const double away_m = other.top.position_m - own.top.position_m;
    const double gap_ns =
        own.echo_ns - std::clamp(own.echo_ns, other.top.apex_ns, std::max(other.top.apex_ns, other.latest_ns));
    const double nearness = bell(away_m / (0.7 * image.wavelength_m() + 0.1 * other.top.centre_depth_m())) *
                            bell(gap_ns / (2.5 * image.period_ns));
    clues[Clue::faintness] = std::max(clues[Clue::faintness], other.chance * excess);
    clues[Clue::overshadowed] = std::max(clues[Clue::overshadowed], (0.5 + excess) * nearness);
    const bool may_bounce = own.amplitude < strongest_bounce * other.amplitude && other.top.apex_ns < own.echo_ns &&
                            std::abs(away_m) < longest_bounce * other.top.centre_depth_m();
    if (may_bounce) (away_m < 0 ? left : right).push_back(&other);
  }
  for (const Neighbour* one : left) {
    for (const Neighbour* other : right) {
      clues[Clue::bounce] = std::max(clues[Clue::bounce], bounce_likeness(own, *one, *other, image));
    }
  }
}

double confidence(Method method, const Clues& clues, std::optional<double> score) {
  if (!score) return clues.chance();
  if (method == Method::segment) return *score;
  if (method != Method::automatic) return chance_from(clues.odds() + classical_score_weight * log_odds(*score));
  const double odds = std::clamp(clues.odds(), -surest_odds, surest_odds);
  const std::array<double, 4> inputs{1, odds, log_odds(*score), std::max(odds, log_odds(*score))};
  return chance_from(std::inner_product(inputs.begin(), inputs.end(), blend_weights.begin(), 0.0));
}

}  // namespace rootecho::detect
