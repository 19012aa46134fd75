#pragma once

#include <vector>

#include "fit/waveform/body.hpp"
#include "fit/waveform/echoes.hpp"

namespace rootecho::fit {

/// The echoes that cylinders of many sizes and materials give straight back, from far away. Both sides of a cylinder
/// echo along one hyperbola, so the traces summed along it can be matched against these at every shift in time. That
/// finds the right cycle, which a descent from one guess would not.
class Catalogue {
 public:
  Catalogue(const Echoes& echoes, double velocity_m_per_ns);

  /// Up to `count` unlike bodies that match the residual along `guess`, the best first.
  [[nodiscard]] std::vector<Body> likely_bodies(const Echoes& echoes, const Body& guess, int count) const;

 private:
  struct Entry {
    double radius_m = 0;
    std::optional<double> permittivity;
  };
  std::vector<Entry> entries_;
  /// One column an entry.
  Eigen::MatrixXf shapes_;
};

}  // namespace rootecho::fit
