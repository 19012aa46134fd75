#include "simulate/soil_clutter.hpp"

#include <algorithm>
#include <cmath>

#include "simulate/fast_echo.hpp"
#include "simulate/section.hpp"

namespace rootecho::simulate {
namespace {

/// Steps of the sum over the soil, and of the time axis on which its echoes are gathered.
constexpr double levels_per_period = 6;
constexpr double columns_per_wavelength = 8;
constexpr double bins_per_period = 12;
constexpr int max_columns_each_side = 32;
constexpr double side_lobe = 5;

/// The two-way pattern over its value straight down, in outline: it peaks near the critical angle.
double antenna_pattern(double cosine) { return cosine * cosine * (1 + side_lobe * (1 - cosine * cosine)); }

/// Sums deviation x area / distance over the soil, each point in the time bin of its echo. One row a bin.
Matrix gather_echoes(const Scene& scene, std::span<const double> positions_m, double bin_ns, int bins) {
  const Ground ground = ground_of(scene);
  const double level_ns = period_ns(scene.antenna) / levels_per_period;
  const double wave_m = wavelength_m(scene.antenna, scene.soil.permittivity);
  const int stride = std::max(1, static_cast<int>(wave_m / columns_per_wavelength / scene.line.trace_spacing_m));
  const double column_m = stride * scene.line.trace_spacing_m;
  const int traces = static_cast<int>(positions_m.size()), margin = max_columns_each_side * stride;
  const Axes walked{.positions_m = {positions_m.begin(), positions_m.end()}};

  Matrix gathered(bins, traces);
  std::vector<float> deviations(traces + 2 * margin);
  for (int level = 0; (level + 0.5) * level_ns < bins * bin_ns; ++level) {
    const double time_ns = (level + 0.5) * level_ns, depth_m = ground.depth_after_m(time_ns / 2);
    const Medium& medium = ground.strata[ground.stratum_at(depth_m)].medium;
    const double velocity = velocity_from_permittivity(medium.permittivity);
    const double nepers_per_ns = medium.conductivity_s_per_m / (2 * vacuum_permittivity * medium.permittivity);
    const int reach = std::min(max_columns_each_side, static_cast<int>((2 * depth_m + wave_m) / column_m));
    for (int column = -reach * stride; column < traces + reach * stride; ++column) {
      const double position_m = walked.position_m(column).value_or(0);
      deviations[column + margin] = static_cast<float>(soil_deviation(scene, position_m, depth_m));
    }
    for (int side = -reach; side <= reach; ++side) {
      const double distance_m = std::hypot(side * column_m, depth_m), arrival_ns = time_ns * distance_m / depth_m;
      const auto bin = static_cast<int>(arrival_ns / bin_ns);
      if (bin + 1 >= bins) continue;
      const double beam = antenna_pattern(depth_m / distance_m) * std::cos(pi / 2 * side / (reach + 1));
      const double weight =
          beam * column_m * velocity * level_ns / 2 / (distance_m + wave_m / 2) * std::exp(-nepers_per_ns * arrival_ns);
      const auto later = static_cast<float>(weight * (arrival_ns / bin_ns - bin));
      const auto earlier = static_cast<float>(weight) - later;
      const std::span<const float> soil = std::span(deviations).subspan(margin + side * stride);
      const std::span first = gathered.row(bin), second = gathered.row(bin + 1);
      for (int trace = 0; trace < traces; ++trace) {
        first[trace] += earlier * soil[trace];
        second[trace] += later * soil[trace];
      }
    }
  }
  return gathered;
}

}  // namespace

Spectra direct_wave_changes(const Scene& scene, std::span<const double> positions_m, const Band& band) {
  constexpr double trial_change = 0.05, felt_depth_in_wavelengths = 0.05;
  Ground ground = ground_of(scene);
  const Spectra usual = stratum_response(ground, 0, band);
  ground.strata[0].medium.permittivity *= 1 + trial_change;
  const Spectra change = stratum_response(ground, 0, band) - usual;

  const double depth_m = felt_depth_in_wavelengths * wavelength_m(scene.antenna, scene.soil.permittivity);
  Spectra changes(band.count, std::ssize(positions_m));
  for (int trace = 0; trace < changes.cols(); ++trace) {
    const auto at = [&](double side) {
      return soil_deviation(scene, positions_m[trace] + side * scene.antenna.separation_m / 2, depth_m);
    };
    changes.col(trace) = change * static_cast<float>((at(-1) + at(0) + at(1)) / 3 / trial_change);
  }
  return changes;
}

Spectra soil_clutter_response(const Scene& scene, std::span<const double> positions_m, const Band& band) {
  const double bin_ns = period_ns(scene.antenna) / bins_per_period;
  const int bins = static_cast<int>(band.end_ns() / bin_ns);
  const Matrix gathered = gather_echoes(scene, positions_m, bin_ns, bins);
  std::vector<float> traces;
  traces.reserve(positions_m.size() * bins);
  for (int trace = 0; trace < gathered.columns(); ++trace) {
    for (int bin = 0; bin < bins; ++bin) traces.push_back(gathered.row(bin)[trace]);
  }

  // A point adds -(i/4) k^2 deviation G^2, where far from the antenna G^2 = T^2 2i exp(-2 i k r) / (pi k r).
  Spectra response = BandTransform(band, 0, bin_ns, bins).spectra(traces);
  const Ground ground = ground_of(scene);
  for (int index = 0; index < band.count; ++index) {
    const PlaneWaves waves(ground, band.frequency(index));
    const Complex in_soil = waves.wavenumber_in(0), transmitted = waves.at(0, 0, 0).amplitude * in_soil;
    response.row(index) *= std::complex<float>(in_soil * transmitted * transmitted / (2 * pi * bin_ns));
  }
  return response;
}

}  // namespace rootecho::simulate
