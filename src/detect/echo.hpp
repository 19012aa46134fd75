#pragma once

#include <optional>
#include <vector>

#include "detect/echo_image.hpp"
#include "fit/solver.hpp"

namespace rootecho::detect {

/// How well one stretch of a hyperbola bears it out.
struct Support {
  /// The correlation of the traces there with the echo's wavelet, up to 1.
  float coherence = 0;
  /// Their strength, as a share of what is expected.
  float strength = 0;
};

/// One pulse along one hyperbola, as it was followed through an image.
struct Echo {
  /// Through the peak of the pulse's envelope.
  fit::Hyperbola curve;
  std::vector<fit::Pick> picks;
  /// The pulse at the apex, centred on the curve, and the peak of its envelope.
  Eigen::ArrayXcf wavelet;
  float amplitude = 0;

  Support whole;
  /// The middle part, to which the narrow beam of a real antenna may keep.
  Support core;
  Support apex;
  /// Of the inner arms that the line holds.
  Support weaker_arm;
  /// Where clutter seldom keeps in step.
  Support tails;
  bool cut_off = false;
  /// What a level line through the apex holds over the arms' columns, as a share of the amplitude.
  float level_share = 0;

  /// The model of the echo: the wavelet at these rows, times these factors, from this column on.
  int first_column = 0;
  Eigen::ArrayXd rows;
  Eigen::ArrayXcf factors;
};

/// Follows an echo outwards from a first guess: flatten the traces along the curve, stack them into a wavelet,
/// time each trace against it, fit the curve to those times, and again over a wider aperture.
/// Empty where the image holds too little of it.
[[nodiscard]] std::optional<Echo> follow(const EchoImage& image, const fit::Hyperbola& guess);

/// The last step of that alone, for an echo whose curve is nearly right.
[[nodiscard]] std::optional<Echo> follow_again(const EchoImage& image, const fit::Hyperbola& curve);

/// Fills in an echo's model, which must be there before it is subtracted or restored.
void model(Echo& echo, const EchoImage& image);
void subtract(const Echo& echo, EchoImage& image);
void restore(const Echo& echo, EchoImage& image);

/// The error of a good pick, in periods.
inline constexpr double pick_error_periods = 0.04;

}  // namespace rootecho::detect
