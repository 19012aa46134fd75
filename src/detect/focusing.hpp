#pragma once

#include <vector>

#include "detect/echo_image.hpp"

namespace rootecho::detect {

/// Every third row of an echo image is enough to hold the peaks of an envelope.
inline constexpr int focus_row_step = 3;

/// A diffraction stack: for every apex, the mean of the image along the hyperbola that starts there.
/// Both arrays are columns by rows.
struct Focus {
  Eigen::ArrayXXf stack;
  /// The same, but never more than the weaker arm supports, which silences dipping layers and passing tails.
  Eigen::ArrayXXf balanced;
};

[[nodiscard]] Focus focus(const EchoImage& image, double velocity_m_per_ns);

/// The section's echo image, with the velocity at which it focuses best and six to twelve columns to a wavelength.
/// Where the file gives no scale, the spacing is chosen to make that velocity 0.1 m/ns.
[[nodiscard]] EchoImage focused_image(const Radargram& cleaned);

/// How strong the stack is where there is no target: its median, in blocks.
class Clutter {
 public:
  Clutter(const EchoImage& image, const Focus& focused);
  [[nodiscard]] float at(double column, double row) const;

 private:
  int block_columns_;
  /// Focus rows by blocks.
  Eigen::ArrayXXf medians_;
};

struct Peak {
  int column = 0;
  /// Of the echo image.
  int row = 0;
  float strength = 0;
};

/// Local maxima of the balanced stack that reach `least_contrast` times the clutter, strongest first.
[[nodiscard]] std::vector<Peak> peaks(const Focus& focused, const Clutter& clutter, float least_contrast);

}  // namespace rootecho::detect
