#pragma once

#include <vector>

#include "project/scene.hpp"
#include "simulate/waves.hpp"

namespace rootecho::simulate {

struct Stratum {
  double top_m = 0;
  Medium medium;
};

/// Flat, even layers under air, and the antenna on them.
struct Ground {
  /// From the top down; the first starts at 0. Even soil is `{{0, {permittivity, conductivity}}}`.
  std::vector<Stratum> strata;
  double antenna_separation_m = 0;
  double antenna_height_m = 0;

  [[nodiscard]] std::size_t stratum_at(double depth_m) const;
  /// One way, straight down from the surface.
  [[nodiscard]] double vertical_time_ns(double depth_m) const;
  /// Its inverse.
  [[nodiscard]] double depth_after_m(double time_ns) const;
};

[[nodiscard]] Ground ground_of(const Scene& scene);

/// The antenna's field at one frequency, as plane waves exp(-i kx x - i kz z). A line source in one medium, H_0(k r),
/// is the integral over kx of such waves with amplitude 1 / (pi kz). Each is refracted on its own, which gives the
/// antenna's pattern exactly, near field and surface wave included. Echoes between two layers are left out.
class PlaneWaves {
 public:
  struct Wave {
    /// Times pi, so 1 / kz in one medium.
    Complex amplitude;
    Complex vertical_wavenumber;
    Complex vertical_wavenumber_in_air;
    /// exp(-i kz z), from the top of its stratum.
    Complex travel;
  };

  PlaneWaves(const Ground& ground, Complex frequency);

  [[nodiscard]] Complex wavenumber_in(std::size_t stratum) const { return wavenumbers_[stratum]; }
  /// The downgoing wave at a depth, as if the stratum went on down to it.
  [[nodiscard]] Wave at(double horizontal_wavenumber, std::size_t stratum, double depth_m) const;
  /// What the top of a stratum sends back to the antenna's height; for stratum 0 that is the surface.
  [[nodiscard]] Complex reflected_by(double horizontal_wavenumber, std::size_t stratum) const;
  /// A wave from a source where `wave` is, in the top stratum, when it has been to the surface and back.
  [[nodiscard]] static Complex bounced(const Wave& wave);

 private:
  const Ground* ground_;
  Complex in_air_;
  std::vector<Complex> wavenumbers_;
};

}  // namespace rootecho::simulate
