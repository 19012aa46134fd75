#pragma once

#include <algorithm>

#include <Eigen/Core>

#include "fit/hyperbola.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::detect {

inline constexpr int rows_per_period = 12;

/// A section on the grid that the search works on, whatever the instrument: even columns, twelve rows to a period
/// of the pulse, and deep rows made as strong as shallow ones. Values are analytic: the real part is the trace and
/// the magnitude its envelope.
struct EchoImage {
  /// Rows by columns.
  Eigen::ArrayXXcf values;
  /// What each row was divided by.
  Eigen::ArrayXf levels;
  Axes axes;
  double period_ns = 1;
  double separation_m = 0;
  /// False where the file gives no distance or no time. Metres and velocities are then nominal, and never reported.
  bool scaled = false;
  /// The velocity at which hyperbolas focus best, and whether they focus clearly better than at others.
  double velocity_m_per_ns = 0.1;
  bool focuses = false;

  [[nodiscard]] int rows() const { return static_cast<int>(values.rows()); }
  [[nodiscard]] int columns() const { return static_cast<int>(values.cols()); }
  [[nodiscard]] double spacing_m() const { return axes.trace_spacing_m.value_or(1); }
  [[nodiscard]] double wavelength_m() const { return velocity_m_per_ns * period_ns; }
  /// About halfway between its times through the air and through the ground.
  [[nodiscard]] double direct_wave_ns() const { return 0.7 * separation_m / velocity_m_per_ns; }
  [[nodiscard]] double position_m(double column) const { return axes.start_m + column * spacing_m(); }
  [[nodiscard]] double column_at(double along_m) const { return (along_m - axes.start_m) / spacing_m(); }

  [[nodiscard]] float level_at(double time_ns) const {
    return levels[static_cast<int>(std::clamp(axes.row_at(time_ns), 0.0, rows() - 1.0))];
  }

  [[nodiscard]] GridPoint in_file(double along_m, double time_ns) const {
    return axes.in_file(column_at(along_m), axes.row_at(time_ns));
  }
  [[nodiscard]] double position_of(const GridPoint& point) const { return position_m(axes.column_of(point.trace)); }
  [[nodiscard]] double time_of(const GridPoint& point) const { return axes.time_ns(axes.row_of(point.sample)); }

  /// The echo of something small with its apex there.
  [[nodiscard]] fit::Hyperbola point_echo(double along_m, double time_ns) const {
    return {along_m, time_ns, 0, velocity_m_per_ns, separation_m};
  }
};

/// One column for each trace, with the velocity still to be found: see focusing.hpp.
[[nodiscard]] EchoImage analytic_image(const Radargram& cleaned);

/// Averages every `factor` columns into one.
[[nodiscard]] EchoImage thinned(const EchoImage& image, int factor);

}  // namespace rootecho::detect
