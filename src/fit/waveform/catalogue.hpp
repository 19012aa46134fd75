#pragma once

#include <vector>

#include "fit/waveform/antenna_model.hpp"
#include "fit/waveform/body.hpp"
#include "fit/waveform/echoes.hpp"

namespace rootecho::fit {

enum class Filling { any, metal, other };

/// The echoes that cylinders of many sizes and materials give straight back, from far away. Both sides of a cylinder
/// echo along one hyperbola, so the traces summed along it can be matched against these at every shift in time. That
/// finds the right cycle, which a descent from one guess would not.
class Catalogue {
 public:
  Catalogue(const Echoes& echoes, double velocity_m_per_ns, const AntennaModel& antenna);

  /// Up to `count` unlike bodies that match the residual along `guess`, the best first.
  [[nodiscard]] std::vector<Body> likely_bodies(const Echoes& echoes, const Body& guess, Filling filling,
                                                int count) const;

 private:
  struct Entry {
    double radius_m = 0;
    std::optional<double> permittivity;
    double far_side_delay_ns = 0;
  };
  struct Match;

  std::vector<Entry> entries_;
  /// One column an entry.
  Eigen::MatrixXf shapes_;
  Eigen::VectorXf norms_;
  /// The same turned by a quarter cycle; empty where the pulse's phase is known.
  Eigen::MatrixXf turned_shapes_;
};

}  // namespace rootecho::fit
