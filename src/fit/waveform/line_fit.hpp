#pragma once

#include <functional>
#include <span>
#include <vector>

#include "fit/waveform/descent.hpp"
#include "project/requests/waveform.hpp"

namespace rootecho::fit {

/// What detection made of a target.
struct Guess {
  Hyperbola curve;
  /// The line's velocity over that of its shape alone.
  double stretch = 1;
  bool looks_metal = false;
  /// See may_vote.
  bool votes = true;
};

struct TargetFit {
  /// At the line's velocity. It explains nothing where no body matched.
  BodyFit best;
  /// Other bodies that match nearly as well.
  std::vector<Body> rivals;
  /// The same body with its velocity free, which shows how radius and velocity trade off.
  BodyFit own;
  /// The share of the echo at the apex that is left once the other targets are subtracted.
  double own_share = 1;
  WaveformPictures pictures;
};

struct LineFit {
  /// One for each guess.
  std::vector<TargetFit> targets;
  /// Its deviation is a fraction.
  Prior velocity_m_per_ns;
  bool velocity_fitted = false;
  AntennaModel antenna;
};

/// Fits the simulator's fast model to a line's targets, each on what the others leave, in three rounds: to subtract
/// them roughly, to find the velocity, and to settle each at that velocity. A velocity of deviation 0 is held.
/// The first few show whether the antenna is a real one. Guesses are taken in the order given, so the surest should
/// come first.
[[nodiscard]] LineFit fit_line(Echoes echoes, std::span<const Guess> guesses, Prior velocity_m_per_ns,
                               const std::function<void(double)>& report_progress);

}  // namespace rootecho::fit
