#include "detect/network/grid.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rootecho::detect::network {
namespace {

/// Without a distance: about what a walker records with the usual scan rate for an antenna.
constexpr double usual_traces_per_wavelength = 14;
/// Pictures get more rows a period, as their boxes are judged to a fraction of one.
constexpr double picture_magnification = 1.25;
/// Enlarging further adds cost and no detail.
constexpr double finest_scale = 0.3;
constexpr int lanczos_lobes = 3;

double lanczos(double distance) {
  const double angle = std::numbers::pi * distance;
  return std::abs(angle) < 1e-6 ? 1
                                : lanczos_lobes * std::sin(angle) * std::sin(angle / lanczos_lobes) / (angle * angle);
}

Image with_columns_resampled(const Eigen::Ref<const Image>& image, double step) {
  const Eigen::Index count = std::max<Eigen::Index>(1, std::lround(static_cast<double>(image.cols()) / step));
  const double width = std::max(1.0, step);
  Image result = Image::Zero(image.rows(), count);
  for (Eigen::Index column = 0; column < count; ++column) {
    const double centre = (static_cast<double>(column) + 0.5) * step - 0.5;
    double total = 0;
    for (auto source = std::lround(std::ceil(centre - lanczos_lobes * width));
         static_cast<double>(source) < centre + lanczos_lobes * width; ++source) {
      const double weight = lanczos((static_cast<double>(source) - centre) / width);
      result.col(column) +=
          static_cast<float>(weight) * image.col(std::clamp<Eigen::Index>(source, 0, image.cols() - 1));
      total += weight;
    }
    result.col(column) /= static_cast<float>(total);
  }
  return result;
}

}  // namespace

double period_samples(const Radargram& radargram) {
  constexpr int traces_enough = 128, longest_lag = 100;
  constexpr double usual_periods = 16;
  const int every = std::max(1, radargram.traces / traces_enough);
  const Image sample = as_image(radargram)(Eigen::placeholders::all, Eigen::seq(0, radargram.traces - 1, every));
  // Differences over two samples, so that slow changes of brightness do not pass for a long period.
  const Eigen::Index rows = std::max<Eigen::Index>(0, sample.rows() - 2);
  const Image slopes = sample.bottomRows(rows) - sample.topRows(rows);
  const auto likeness = [&](int lag) { return (slopes.topRows(rows - lag) * slopes.bottomRows(rows - lag)).sum(); };
  for (int lag = 3; lag < std::min<Eigen::Index>(longest_lag, rows / 4); ++lag) {
    const double before = likeness(lag - 1), here = likeness(lag), after = likeness(lag + 1);
    if (here < 0 && here < before && here <= after) return 2 * lag + (before - after) / (before - 2 * here + after);
  }
  return std::max(rows_per_period, radargram.samples / usual_periods);
}

GridScale grid_scale(const Radargram& radargram, bool picture) {
  const auto frequency_mhz = radargram.antenna.frequency_mhz;
  const double interval_ns = radargram.axes.sample_interval_ns;
  const double period = frequency_mhz && !picture ? 1000 / *frequency_mhz / interval_ns : period_samples(radargram);
  const double samples = std::clamp(period / rows_per_period, finest_scale, std::max(1.0, radargram.samples / 8.0));
  if (picture) return {samples, samples / picture_magnification};
  const auto spacing_m = radargram.axes.trace_spacing_m;
  const double wavelength =
      spacing_m ? period * interval_ns * nominal_velocity_m_per_ns / *spacing_m : usual_traces_per_wavelength;
  return {std::clamp(wavelength / columns_per_wavelength, finest_scale, std::max<double>(1, radargram.traces)),
          samples};
}

Image resampled(const Eigen::Ref<const Image>& image, GridScale scale) {
  const Image turned = with_columns_resampled(image, scale.traces).transpose();
  return with_columns_resampled(turned, scale.samples).transpose();
}

}  // namespace rootecho::detect::network
