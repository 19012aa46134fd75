#include "detect/arms.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/units.hpp"

namespace rootecho::detect {
namespace {

/// For a line source on a half-space of refractive index n, the lead one way at z wavelengths down is close to
/// 0.46 n sqrt(z) sin^4 of the ray's angle, until it meets the far field's, about 1.1 sin. Both are fitted to
/// Sommerfeld's integral for n from 2 to 3.2 and z from 1 to 5. Left out, the lead reads as 5% more velocity.
constexpr double near_field_lead = 0.46;
constexpr double far_field_lead = 1.1;

/// Bounds the work for very deep rows.
constexpr double longest_reach_wavelengths = 16;

}  // namespace

ArmPoint arm_point(const EchoImage& image, const fit::Hyperbola& curve, double along_m) {
  const double centre_m = curve.centre_depth_m(), away_m = along_m - curve.position_m;
  const double slant_squared = centre_m * centre_m + curve.separation_m * curve.separation_m / 4;
  const double sine_squared = away_m * away_m / (away_m * away_m + slant_squared);
  const double index = light_m_per_ns / image.velocity_m_per_ns;
  const double lead =
      std::min(near_field_lead * index * std::sqrt(centre_m / image.wavelength_m()) * sine_squared * sine_squared,
               far_field_lead * std::sqrt(sine_squared));
  return {curve.time_ns(along_m), static_cast<float>(1 - sine_squared), static_cast<float>(2 * lead)};
}

double reach_m(const EchoImage& image, const fit::Hyperbola& curve, const Aperture& aperture) {
  const double slant_m = std::hypot(curve.centre_depth_m(), curve.separation_m / 2);
  return std::min({curve.offset_m(aperture.moveout * image.period_ns), aperture.ray_slope * slant_m,
                   longest_reach_wavelengths * image.wavelength_m()});
}

}  // namespace rootecho::detect
