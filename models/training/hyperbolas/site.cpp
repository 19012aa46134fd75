#include "site.hpp"

#include <algorithm>

#include "simulate/fast_echo.hpp"

namespace rootecho::training {
namespace {

constexpr int echo_rows = 13 * rows_per_ns;
constexpr int offsets = 80, offsets_per_wavelength = 12;
constexpr int targets_per_site = 30;
constexpr double highest_mhz = 2.8 * frequency_mhz;
constexpr double lead_ns = Echo::apex_row / rows_per_ns;

template <class Respond>
Image traces_about(double centre_ns, Wavelet wavelet, Respond respond) {
  const double start_ns = centre_ns - lead_ns;
  const auto band = simulate::Band::covering(start_ns, start_ns + echo_rows / rows_per_ns, highest_mhz);
  const simulate::Spectra spectra =
      respond(band).colwise() * simulate::pulse_spectrum(wavelet, frequency_mhz, band).col(0);
  const auto values = simulate::BandTransform(band, start_ns, 1 / rows_per_ns, echo_rows).traces(spectra);
  const Eigen::ArrayXf fade = (Eigen::ArrayXf::LinSpaced(echo_rows, echo_rows, 1) / (3 * rows_per_ns)).min(1);
  return Eigen::Map<const Image>(values.data(), echo_rows, spectra.cols()).colwise() * fade;
}

Echo echo_of(const Site& site, Wavelet wavelet, const SceneTarget& target) {
  std::vector<double> offsets_m(offsets);
  for (int index = 0; index < offsets; ++index) offsets_m[index] = index * site.offset_step_m;
  Echo echo{.target = target, .apex_ns = site.time_ns(target, 0)};
  echo.flank = traces_about(echo.apex_ns, wavelet, [&](const simulate::Band& band) {
    return simulate::cylinder_response(site.ground, simulate::cylinder_of(target), offsets_m, band);
  });
  echo.peak = echo.flank.col(0).abs().maxCoeff();
  return echo;
}

SceneTarget random_target(Random& random, const Site& site) {
  const double draw = random.uniform(), soil = site.ground.strata[0].medium.permittivity;
  const double time_ns = random.chance(0.7) ? random.uniform(1.8, 10) : log_uniform(random, 0.8, 22);
  SceneTarget target{.depth_m = time_ns * site.velocity_m_per_ns / 2};
  target.radius_m = random.chance(0.6) ? random.uniform(0.008, 0.034) : log_uniform(random, 0.0025, 0.02);
  if (random.chance(0.05)) target.radius_m = log_uniform(random, 0.035, 0.2);
  if (draw < 0.6) {
    target.permittivity = random.uniform(std::max(9.0, 1.5 * soil), std::max(30.0, 2 * soil));
    target.conductivity_s_per_m = log_uniform(random, 0.002, 0.04);
  } else {
    target.material = draw < 0.84 ? Substance::metal : draw < 0.95 ? Substance::air : Substance::plastic;
  }
  return target;
}

}  // namespace

double Site::usual_peak(double at_ns) const {
  const auto after = std::ranges::lower_bound(probes.begin() + 1, probes.end() - 1, at_ns, {}, &Echo::apex_ns);
  const Echo& before = *(after - 1);
  const double share = std::max(0.0, (at_ns - before.apex_ns) / (after->apex_ns - before.apex_ns));
  return before.peak * std::pow(after->peak / before.peak, share);
}

double Site::time_ns(const SceneTarget& target, double offset_m) const {
  const double axis_m = target.depth_m + target.radius_m, half_m = ground.antenna_separation_m / 2;
  const double path_m = std::hypot(offset_m - half_m, axis_m) + std::hypot(offset_m + half_m, axis_m);
  return (path_m - 2 * target.radius_m) / velocity_m_per_ns + 2 * ground.antenna_height_m / light_m_per_ns;
}

Site random_site(Random& random) {
  const double permittivity = random.chance(0.75) ? random.uniform(4, 10) : log_uniform(random, 3, 20);
  const Wavelet wavelet = random.chance(0.8) ? Wavelet::ricker : Wavelet::monocycle;
  Site site{
      .ground = {.strata = {{0, {permittivity, log_uniform(random, 0.0008, 0.015)}}},
                 .antenna_separation_m = random.chance(0.8) ? random.uniform(0.005, 0.09) : random.uniform(0.09, 0.16),
                 .antenna_height_m = random.chance(0.75) ? 0 : random.uniform(0.002, 0.025)},
      .velocity_m_per_ns = velocity_from_permittivity(permittivity)};
  site.offset_step_m = site.velocity_m_per_ns / offsets_per_wavelength;
  site.direct_wave =
      traces_about(0, wavelet, [&](const simulate::Band& band) { return stratum_response(site.ground, 0, band); });
  for (const double time_ns : {0.8, 1.6, 2.7, 4.0, 6.0, 8.5, 12.0, 17.0, 24.0}) {
    site.probes.push_back(echo_of(site, wavelet,
                                  {.depth_m = time_ns * site.velocity_m_per_ns / 2,
                                   .radius_m = 0.06 * site.velocity_m_per_ns,
                                   .permittivity = 2.5 * permittivity}));
  }
  for (int index = 0; index < targets_per_site; ++index) {
    site.targets.push_back(echo_of(site, wavelet, random_target(random, site)));
  }
  std::ranges::sort(site.targets, {}, &Echo::apex_ns);
  return site;
}

}  // namespace rootecho::training
