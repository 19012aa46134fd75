#include "simulate/ground.hpp"

#include <algorithm>

namespace rootecho::simulate {
namespace {

Complex vertical_part(Complex whole, double horizontal) {
  return decaying_root(whole * whole - horizontal * horizontal);
}

double velocity_in(const Stratum& stratum) { return velocity_from_permittivity(stratum.medium.permittivity); }

}  // namespace

std::size_t Ground::stratum_at(double depth_m) const {
  return std::ranges::upper_bound(strata.begin() + 1, strata.end(), depth_m, {}, &Stratum::top_m) - strata.begin() - 1;
}

double Ground::vertical_time_ns(double depth_m) const {
  const std::size_t last = stratum_at(depth_m);
  double time_ns = (depth_m - strata[last].top_m) / velocity_in(strata[last]);
  for (std::size_t index = 0; index < last; ++index) {
    time_ns += (strata[index + 1].top_m - strata[index].top_m) / velocity_in(strata[index]);
  }
  return time_ns;
}

double Ground::depth_after_m(double time_ns) const {
  std::size_t last = 0;
  while (last + 1 < strata.size() && vertical_time_ns(strata[last + 1].top_m) < time_ns) ++last;
  return strata[last].top_m + (time_ns - vertical_time_ns(strata[last].top_m)) * velocity_in(strata[last]);
}

Ground ground_of(const Scene& scene) {
  Ground ground{.strata = {{0, {scene.soil.permittivity, scene.soil.conductivity_s_per_m}}},
                .antenna_separation_m = scene.antenna.separation_m,
                .antenna_height_m = scene.antenna.height_m};
  for (const SoilLayer& layer : scene.soil.layers) {
    ground.strata.push_back({layer.depth_m, {layer.permittivity, layer.conductivity_s_per_m}});
  }
  return ground;
}

PlaneWaves::PlaneWaves(const Ground& ground, Complex frequency)
    : ground_(&ground), in_air_(frequency / light_m_per_ns) {
  for (const Stratum& stratum : ground.strata) wavenumbers_.push_back(wavenumber(stratum.medium, frequency));
}

PlaneWaves::Wave PlaneWaves::at(double horizontal_wavenumber, std::size_t stratum, double depth_m) const {
  const std::vector<Stratum>& strata = ground_->strata;
  const Complex in_air = vertical_part(in_air_, horizontal_wavenumber);
  Complex vertical = vertical_part(wavenumbers_[0], horizontal_wavenumber);
  Complex amplitude = 2.0 * inverse(in_air + vertical);
  Complex phase = in_air * ground_->antenna_height_m;
  for (std::size_t next = 1; next <= stratum; ++next) {
    const Complex below = vertical_part(wavenumbers_[next], horizontal_wavenumber);
    phase += vertical * (strata[next].top_m - strata[next - 1].top_m);
    amplitude *= 2.0 * vertical * inverse(vertical + below);
    vertical = below;
  }
  const Complex travel = lag(vertical * (depth_m - strata[stratum].top_m));
  // Most antennas lie on the ground, above a target in the top soil.
  return {amplitude * travel * (phase == 0.0 ? 1 : lag(phase)), vertical, in_air, travel};
}

Complex PlaneWaves::reflected_by(double horizontal_wavenumber, std::size_t stratum) const {
  const Complex below = vertical_part(wavenumbers_[stratum], horizontal_wavenumber);
  if (stratum == 0) {
    const Complex in_air = vertical_part(in_air_, horizontal_wavenumber);
    const Complex reflected = (in_air - below) * inverse(in_air * (in_air + below));
    return ground_->antenna_height_m == 0 ? reflected : reflected * lag(2 * ground_->antenna_height_m * in_air);
  }
  const Wave wave = at(horizontal_wavenumber, stratum - 1, ground_->strata[stratum].top_m);
  const Complex above = wave.vertical_wavenumber;
  // By reciprocity the way up transmits kz times the amplitude of the way down.
  return wave.amplitude * wave.amplitude * above * (above - below) * inverse(above + below);
}

Complex PlaneWaves::bounced(const Wave& wave) {
  const Complex in_soil = wave.vertical_wavenumber, in_air = wave.vertical_wavenumber_in_air;
  return (in_soil - in_air) * inverse(in_soil * (in_soil + in_air)) * wave.travel * wave.travel;
}

}  // namespace rootecho::simulate
