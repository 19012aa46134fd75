#pragma once

#include <string>
#include <vector>

#include "cassava/stack.hpp"
#include "project/requests/cassava.hpp"

/// Numbers that describe the echoes around a plant. Most give the texture of four bands of depth: undisturbed soil
/// returns flat layers, and storage roots break them into the dipping flanks of hyperbolas. The last give the shape
/// of the echo within the plant's slice range, seen from above.
namespace rootecho::cassava {

/// Each reads "<family>, <detail>", such as "Steep dips, slices 9-20".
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

}  // namespace rootecho::cassava
