#pragma once

#include <Eigen/Core>

#include "radargram/radargram.hpp"

/// The networks see every radargram on one grid, on which a hyperbola looks alike whatever the antenna.
namespace rootecho::detect::network {

/// Rows are time and columns are position, so a trace is contiguous, as in a Radargram.
using Image = Eigen::ArrayXXf;

inline constexpr double rows_per_period = 6;
inline constexpr double columns_per_wavelength = 6;
/// The velocity that the wavelength is taken at. The networks know grounds from half to twice as fast.
inline constexpr double nominal_velocity_m_per_ns = 0.1;

/// Traces to one column of the grid, and samples to one row.
struct GridScale {
  double traces = 1;
  double samples = 1;

  /// From a place on the grid to the radargram's own column and row. The outer edges of the two coincide.
  [[nodiscard]] GridPoint to_radargram(GridPoint point) const {
    return {(point.trace + 0.5) * traces - 0.5, (point.sample + 0.5) * samples - 0.5};
  }
  [[nodiscard]] GridPoint to_grid(GridPoint point) const {
    return {(point.trace + 0.5) / traces - 0.5, (point.sample + 0.5) / samples - 0.5};
  }
};

[[nodiscard]] inline Eigen::Map<const Image> as_image(const Radargram& radargram) {
  return {radargram.values.data(), radargram.samples, radargram.traces};
}

/// The period of the waves, in samples: twice the lag at which a trace differs most from itself.
[[nodiscard]] double period_samples(const Radargram& radargram);

/// From the frequency and the trace spacing. A picture is scaled by its measured period alone, so that
/// the axes a user types do not change what is found in it.
[[nodiscard]] GridScale grid_scale(const Radargram& radargram, bool picture);

/// Lanczos resampling, which is also the low-pass filter: nothing above three times the centre frequency is left.
[[nodiscard]] Image resampled(const Eigen::Ref<const Image>& image, GridScale scale);

}  // namespace rootecho::detect::network
