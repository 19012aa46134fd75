#pragma once

#include <vector>

#include "cassava/network_inputs.hpp"
#include "project/requests/cassava.hpp"

/// What training wrote to models/cassava.json. Volumes are skewed and reach 0, so models and ranges work on the root
/// scale, sqrt(volume + root_offset), where errors are about even.
namespace rootecho::cassava {

/// On the root scale.
struct LinearWeights {
  double intercept = 0;
  /// Of the errors; squaring a mean would lose it.
  double variance = 0;
  /// For the standard scores of `linear_inputs`, then for `label_indicators`.
  std::vector<double> weights;
};

/// Of plants left out of training.
struct Accuracy {
  /// Root mean square, as a volume.
  double error = 0;
  /// The 5% and 95% points of truth minus estimate, on the root scale.
  double low = 0;
  double high = 0;
};

/// The variance of the errors: what the plants of a genotype share, what those of a scan share, and each one's own.
struct ErrorParts {
  double genotype = 0;
  double scan = 0;
  double plant = 0;
};

struct Trained {
  Vocabulary vocabulary;
  double root_offset = 0;
  /// Inputs count for no more than this many standard deviations.
  double input_limit = 0;
  std::vector<double> input_means;
  std::vector<double> input_spreads;
  /// Of the training scans, 99% have a smaller root mean square of standard scores.
  double familiar_distance = 0;
  LinearWeights labelled_weights;
  LinearWeights radar_weights;
  ErrorParts radar_error_parts;
  Accuracy mean;
  Accuracy metadata;
  Accuracy radar;
  Accuracy descriptors;
  Accuracy paper;
  Accuracy crops;
};

[[nodiscard]] const Trained& trained();

}  // namespace rootecho::cassava
