#pragma once

#include <cstdint>
#include <span>

#include <Eigen/Core>

#include "cassava/trained.hpp"

/// Fitting estimates to a user's harvest: volume = scale x (estimate + ridge regression on the estimate and the
/// descriptors). The scale absorbs the user's unit. The penalty is chosen by leaving scans out, so a small harvest
/// changes little else.
namespace rootecho::cassava {

struct HarvestedPlant {
  /// Plants of one scan are left out together.
  std::uint64_t scan = 0;
  double estimate = 0;
  /// From `input_scores`.
  Eigen::VectorXd scores;
  double volume = 0;
};

struct Correction {
  double scale = 1;
  double intercept = 0;
  /// For the estimate, then the scores.
  Eigen::VectorXd weights;

  /// In the user's unit.
  [[nodiscard]] double apply(double estimate, const Eigen::VectorXd& scores) const;
};

struct Recalibration {
  Correction correction;
  RecalibrationCheck check;
  /// Before scaling: in the unit of the training labels.
  Accuracy accuracy;

  /// In the user's unit.
  [[nodiscard]] Volume volume(double estimate, const Eigen::VectorXd& scores) const;
};

/// Fails, saying what is needed, with too small a harvest. Ranges are no narrower than `shipped` until the harvest is
/// large enough to give its own.
[[nodiscard]] Result<Recalibration> recalibrate(std::span<const HarvestedPlant> harvest, const Accuracy& shipped);

}  // namespace rootecho::cassava
