#pragma once

#include <array>
#include <optional>

#include "detect/echo.hpp"
#include "radargram/target.hpp"

namespace rootecho::detect {

/// The measures of an echo that tell a target from clutter.
enum class Clue {
  constant,
  /// The logarithm of its amplitude over the focused clutter about it.
  contrast,
  coherence,
  arm_coherence,
  arm_strength,
  apex_strength,
  tail_coherence,
  /// How far its opening is from that of a target in this ground, as a logarithm.
  too_narrow,
  too_wide,
  /// The logarithm of its share of what the image held along it before its neighbours were subtracted.
  share,
  /// Rises to 1 towards the direct wave.
  shallowness,
  cut_off
};

inline constexpr std::size_t clue_count = static_cast<std::size_t>(Clue::cut_off) + 1;
using Clues = std::array<float, clue_count>;

/// `top` is the echo's curve, moved to the top of its object.
[[nodiscard]] Clues clues_of(const Echo& echo, const fit::Hyperbola& top, const EchoImage& image, float clutter);

/// The log-odds that an echo with these clues is a target.
[[nodiscard]] double echo_odds(const Clues& clues);

/// The chance that a target is real, from the log-odds of its echo and the score that a method gave it, if any.
[[nodiscard]] double confidence(Method method, double odds, std::optional<double> score);

}  // namespace rootecho::detect
