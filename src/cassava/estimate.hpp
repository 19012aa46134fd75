#pragma once

#include <span>
#include <vector>

#include "cassava/stack.hpp"
#include "cassava/trained.hpp"
#include "radargram/network.hpp"

namespace rootecho::cassava {

/// Places and describes a scan's plants, and sizes them with the linear models. A plant of a genotype that they were
/// not trained on is sized from the radar alone.
[[nodiscard]] MeasuredScan measure_scan(const Scan& scan, const CassavaScan& given, std::span<const PlantRow> rows);

/// Replaces the volumes with those of the CNN-LSTM.
[[nodiscard]] Result<void> size_with_network(const Scan& scan, VolumeModel model, Networks& networks,
                                             std::vector<MeasuredPlant>& plants);

[[nodiscard]] bool has_trained_genotype(const MeasuredPlant& plant);

/// Of the model that gave this plant's volume.
[[nodiscard]] const Accuracy& accuracy_of(const MeasuredPlant& plant, VolumeModel model);

/// The plant's `linear_inputs` as standard scores within ±limit; 0 for one that was not measured.
[[nodiscard]] Eigen::VectorXd input_scores(const std::vector<float>& row, const MeasuredPlant& plant, double limit);

[[nodiscard]] double to_root_scale(double volume);
[[nodiscard]] Volume with_range(double volume, const Accuracy& accuracy);

}  // namespace rootecho::cassava
