#include "detect/confidence.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "detect/gather.hpp"

namespace rootecho::detect {
namespace {

/// In the order of Clue.
constexpr Clues clue_weights{-13.5F, 3.0F, 4.0F, 4.0F, 2.0F, 1.5F, 2.0F, -4.0F, -3.0F, 1.5F, -2.0F, -1.0F};

/// Beyond this, more contrast says no more.
constexpr float highest_contrast = 12;
/// Openings within these logarithms of a small target's are all plausible.
constexpr double narrowest_usual = -0.15;
constexpr double widest_usual = 0.35;

double log_odds(double chance) {
  const double held = std::clamp(chance, 0.005, 0.995);
  return std::log(held / (1 - held));
}

}  // namespace

Clues clues_of(const Echo& echo, const fit::Hyperbola& top, const EchoImage& image, float clutter) {
  const fit::Hyperbola usual = image.point_echo(top.position_m, top.apex_ns);
  const double opening = std::log(top.offset_m(image.period_ns) / usual.offset_m(image.period_ns));
  const Gather before = gather(image, echo.curve, {.moveout = 3, .ray_slope = 1.4}, 0, 0);
  const float held = std::sqrt((before.traces.abs2().sum() + 1e-20F) / (before.strengths.square().sum() + 1e-20F));
  return {1,
          std::log(std::clamp(echo.amplitude / clutter, 1.0F, highest_contrast)),
          echo.whole.coherence,
          echo.weaker_arm.coherence,
          std::clamp(echo.weaker_arm.strength, 0.0F, 1.0F),
          std::clamp(echo.apex.strength, 0.0F, 1.0F),
          echo.tails.coherence,
          static_cast<float>(std::clamp(narrowest_usual - opening, 0.0, 1.0)),
          static_cast<float>(std::clamp(opening - widest_usual, 0.0, 1.0)),
          std::log(std::clamp(echo.amplitude / held, 0.02F, 1.0F)),
          static_cast<float>(std::clamp(2 - echo.curve.apex_ns / image.period_ns, 0.0, 1.0)),
          echo.cut_off ? 1.0F : 0.0F};
}

double echo_odds(const Clues& clues) { return std::inner_product(clues.begin(), clues.end(), clue_weights.begin(), 0.0); }

double confidence(Method method, double odds, std::optional<double> score) {
  if (score) {
    const bool learned = method == Method::segment || method == Method::automatic;
    odds = learned ? 0.5 * odds + 0.7 * log_odds(*score) : odds + 0.3 * log_odds(*score);
  }
  return 1 / (1 + std::exp(-odds));
}

}  // namespace rootecho::detect
