#pragma once

#include <span>
#include <string>
#include <vector>

#include "cassava/stack.hpp"
#include "project/requests/cassava.hpp"

/// What the CNN-LSTM is given, in training and in use.
namespace rootecho::cassava {

inline constexpr int network_slices = 21;
inline constexpr int network_pixels = 128;

/// Grey levels of shape (side, slice, row, column) = (2, 21, 128, 128): the slices around the middle of each view's
/// range, as whole strips for the `paper` model and as the plant's window for `crops`. A missing side repeats the
/// other.
[[nodiscard]] Bytes network_pictures(const Scan& scan, const MeasuredPlant& plant, VolumeModel model);

/// The labels that the models were trained with.
struct Vocabulary {
  std::vector<std::string> genotypes;
  std::vector<std::string> stages;
};

/// 1 for the plant's genotype and for its stage, whatever their case, and 0 for the others.
[[nodiscard]] std::vector<float> label_indicators(const MeasuredPlant& plant, const Vocabulary& vocabulary);

/// Hu moments and contour measures, then the plant's number, the depth of its range, and its label indicators.
[[nodiscard]] std::vector<float> network_measures(const MeasuredPlant& plant, const Vocabulary& vocabulary);

}  // namespace rootecho::cassava
