#include "detect/echo_image.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <limits>
#include <numbers>
#include <vector>

#include <boost/math/special_functions/sinc.hpp>

#include "detect/smoothing.hpp"

namespace rootecho::detect {
namespace {

using std::numbers::pi;

/// The band that is kept, in multiples of the centre frequency, and the reach of its filter in periods.
constexpr double band_centre = 1.25;
constexpr double band_width = 1.8;
constexpr double filter_reach = 1.5;
/// More than this the filter has no use for.
constexpr double filter_samples_per_period = 9;
/// A frequency that the samples cannot hold, or of which the record holds less than a period, is a wrong one.
constexpr double fewest_samples_per_period = 3;
/// Rows are not strengthened beyond this, as a share of the strongest.
constexpr float weakest_level = 1e-3F;

double period_of(const Radargram& line) {
  const double interval_ns = line.axes.sample_interval_ns;
  const double period_ns = line.antenna.frequency_mhz ? 1000 / *line.antenna.frequency_mhz : 0;
  return std::max(std::min(period_ns, line.time_window_ns()), fewest_samples_per_period * interval_ns);
}

/// Columns by rows, with every `factor` samples averaged into one.
Eigen::ArrayXXf coarse_rows(const Radargram& line, int factor) {
  Eigen::ArrayXXf rows(line.traces, line.samples / factor);
  for (int column = 0; column < line.traces; ++column) {
    const Eigen::Map<const Eigen::ArrayXXf> groups(line.trace(column).data(), factor, rows.cols());
    rows.row(column) = groups.colwise().sum() * (1 / static_cast<float>(factor));
  }
  return rows;
}

/// Band-pass, Hilbert transform and resampling are one short filter, evaluated only at the rows that are kept.
/// Gives columns by rows, so that each tap is one pass along the line.
Eigen::ArrayXXcf filtered(const Radargram& line, const EchoImage& image, int rows) {
  const double samples_per_period = image.period_ns / line.axes.sample_interval_ns;
  const int factor = std::max(1, static_cast<int>(samples_per_period / filter_samples_per_period));
  const Eigen::ArrayXXf coarse = coarse_rows(line, factor);
  const double step = factor / samples_per_period;
  Eigen::ArrayXXcf result(line.traces, rows);
  Eigen::ArrayXf real(line.traces), imaginary(line.traces);
  for (int row = 0; row < rows; ++row) {
    const double centre = (line.axes.row_at(image.axes.time_ns(row)) - (factor - 1) / 2.0) / factor;
    const int first = std::max(0, static_cast<int>(std::ceil(centre - filter_reach / step)));
    const int last = std::min(static_cast<int>(coarse.cols()) - 1, static_cast<int>(centre + filter_reach / step));
    real.setZero();
    imaginary.setZero();
    for (int sample = first; sample <= last; ++sample) {
      const double lag = (centre - sample) * step;
      const double size =
          step * band_width * boost::math::sinc_pi(pi * band_width * lag) * (1 + std::cos(pi * lag / filter_reach));
      real += static_cast<float>(size * std::cos(2 * pi * band_centre * lag)) * coarse.col(sample);
      imaginary += static_cast<float>(size * std::sin(2 * pi * band_centre * lag)) * coarse.col(sample);
    }
    result.col(row).real() = real;
    result.col(row).imag() = imaginary;
  }
  return result;
}

/// Moves the columns to even steps, where marks or GPS made them uneven.
void even_out(EchoImage& image, const Axes& source) {
  const Eigen::ArrayXXcf uneven = image.values;
  for (int column = 0; column < image.columns(); ++column) {
    const double from = std::clamp(source.column_at(image.position_m(column)).value_or(0), 0.0, image.columns() - 1.0);
    const int before = std::min(static_cast<int>(from), image.columns() - 2);
    const auto share = static_cast<float>(from - before);
    image.values.col(column) = (1 - share) * uneven.col(before) + share * uneven.col(before + 1);
    image.axes.file_traces[column] = source.in_file(from, 0).trace;
  }
}

/// The level never rises with depth, so that quiet ground above the targets stays quiet.
void balance_rows(EchoImage& image) {
  Eigen::ArrayXf levels = smoothed<float>(image.values.abs2().sqrt().rowwise().mean(), rows_per_period);
  for (int row = image.rows() - 2; row >= 0; --row) levels[row] = std::max(levels[row], levels[row + 1]);
  if (!(levels[0] > 0)) levels.setOnes();
  image.levels = smoothed<float>(levels.max(weakest_level * levels[0]).log(), 2 * rows_per_period).exp();
  image.values.colwise() *= image.levels.inverse().cast<std::complex<float>>();
}

}  // namespace

EchoImage analytic_image(const Radargram& cleaned) {
  const Axes& source = cleaned.axes;
  const double start_m = source.position_m(0).value_or(0);
  const double length_m = source.position_m(cleaned.traces - 1).value_or(0) - start_m;
  EchoImage image{.period_ns = period_of(cleaned), .scaled = source.timed && length_m > 0};
  image.separation_m = image.scaled ? cleaned.antenna.separation_m.value_or(0) : 0;

  Axes& axes = image.axes;
  axes.sample_interval_ns = image.period_ns / rows_per_period;
  axes.start_ns = std::max(source.start_ns, -image.period_ns);
  axes.start_m = image.scaled ? start_m : 0;
  axes.trace_spacing_m = image.scaled ? length_m / (cleaned.traces - 1) : 1;
  axes.origin = source.in_file(0, source.row_at(axes.start_ns));
  axes.step = {source.step.trace, source.step.sample * axes.sample_interval_ns / source.sample_interval_ns};
  for (int column = 0; column < cleaned.traces; ++column) axes.file_traces.push_back(source.in_file(column, 0).trace);

  const int rows = std::max(1, static_cast<int>(axes.row_at(source.time_ns(cleaned.samples))));
  image.values = filtered(cleaned, image, rows).transpose();
  if (image.scaled && !source.positions_m.empty()) even_out(image, source);
  // In the file's own units, squares could overflow.
  const float largest = std::max(image.values.real().abs().maxCoeff(), std::numeric_limits<float>::min());
  image.values *= 1 / largest;
  balance_rows(image);
  image.levels *= largest;
  return image;
}

EchoImage thinned(const EchoImage& image, int factor) {
  factor = std::min(factor, image.columns() / 2);
  EchoImage thin = image;
  if (factor <= 1) return thin;
  const double middle = (factor - 1) / 2.0;
  thin.values.resize(image.rows(), image.columns() / factor);
  thin.axes.file_traces.resize(thin.columns());
  thin.axes.start_m = image.position_m(middle);
  thin.axes.trace_spacing_m = factor * image.spacing_m();
  for (int column = 0; column < thin.columns(); ++column) {
    const int first = column * factor;
    thin.values.col(column) = image.values.col(first);
    for (int next = 1; next < factor; ++next) thin.values.col(column) += image.values.col(first + next);
    thin.axes.file_traces[column] = image.axes.in_file(first + middle, 0).trace;
  }
  thin.values *= 1 / static_cast<float>(factor);
  return thin;
}

}  // namespace rootecho::detect
