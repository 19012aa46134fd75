#pragma once

#include <string>
#include <vector>

#include "cassava/stack.hpp"
#include "project/requests/cassava.hpp"

/// Numbers that describe the echoes around a plant: the texture of four bands of depth, then the shape of the echo
/// within the plant's slice range, seen from above.
namespace rootecho::cassava {

/// Each reads "<family>, <detail>", such as "Cross dips, slices 9-20".
[[nodiscard]] const std::vector<std::string>& descriptor_names();

/// The Hu moments and contour measures that end the list.
inline constexpr int shape_descriptor_count = 12;

/// NaN for a band that the stack does not reach.
[[nodiscard]] std::vector<float> describe_view(const Stack& stack, const PlantView& view);

/// Sets each plant's descriptors to the mean of its views.
void describe_plants(const Scan& scan, std::vector<MeasuredPlant>& plants);

/// The mean over a row's places, which says more than any one plant's noisy values.
[[nodiscard]] std::vector<float> row_descriptors(const std::vector<MeasuredPlant>& plants);

/// What the linear model is given: the row's descriptors, then the plant's differences from them.
[[nodiscard]] std::vector<float> linear_inputs(const std::vector<float>& row, const MeasuredPlant& plant);

/// Scores of `linear_inputs` with each texture averaged over the bands: a quarter as many, for a small harvest to fit.
[[nodiscard]] Eigen::VectorXd over_all_bands(const Eigen::VectorXd& scores);

}  // namespace rootecho::cassava
