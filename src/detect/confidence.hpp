#pragma once

#include <array>
#include <optional>
#include <span>

#include "detect/echo.hpp"
#include "radargram/target.hpp"

namespace rootecho::detect {

/// The measures that tell a target from clutter. Ratios are natural logarithms.
enum class Clue {
  constant,
  /// The amplitude over that of the focused clutter about it.
  contrast,
  /// The amplitude over the usual one at its depth, before anything was subtracted. A bump on a layer has none.
  prominence,
  coherence,
  /// Stretched, so that 0.98 counts for much more than 0.9.
  core_coherence,
  arm_coherence,
  arm_strength,
  apex_strength,
  tail_coherence,
  /// How well a level line through the apex would do instead.
  levelness,
  /// The width of the hyperbola in wavelengths: over a short one, coherence proves little.
  width,
  /// How far its opening is from that of a small target in this ground.
  too_narrow,
  too_wide,
  /// Its share of what the image held along it before its neighbours were subtracted.
  share,
  /// Rises to 1 at the direct wave.
  shallowness,
  cut_off,
  /// Against the strongest of the section, and against a stronger one close by, whose remains it may be.
  faintness,
  overshadowed,
  /// How many likely targets are its like, at its depth: bars and pipes are laid in rows.
  peers,
  /// Rises to 1 where a wave that bounced between two stronger targets would show.
  bounce
};

inline constexpr std::size_t clue_count = static_cast<std::size_t>(Clue::bounce) + 1;

struct Clues {
  std::array<double, clue_count> values{1};

  [[nodiscard]] double& operator[](Clue clue) { return values[static_cast<std::size_t>(clue)]; }
  /// The log-odds that they are a target's.
  [[nodiscard]] double odds() const;
  [[nodiscard]] double chance() const;
};

/// Those of an echo by itself. `top` is its curve, moved to the top of its object.
[[nodiscard]] Clues clues_of(const Echo& echo, const fit::Hyperbola& top, const EchoImage& image, float clutter);

/// A possible target, as its neighbours see it.
struct Neighbour {
  fit::Hyperbola top;
  /// Of its clearest echo and of its last.
  double echo_ns = 0;
  double latest_ns = 0;
  /// Of its strongest.
  float amplitude = 0;
  /// That it is a target, by its own clues.
  double chance = 0;
};

/// Adds those that come from the other targets of a section.
void add_neighbours(Clues& clues, const Neighbour& own, std::span<const Neighbour> all, const EchoImage& image);

/// The chance that a target is real, from its clues and the score that a method gave it, if any.
[[nodiscard]] double confidence(Method method, const Clues& clues, std::optional<double> score);

}  // namespace rootecho::detect
