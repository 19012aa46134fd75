#pragma once

#include <array>
#include <span>
#include <vector>

#include "cassava/stack.hpp"
#include "project/requests/cassava.hpp"

namespace rootecho::cassava {

/// Columns that belong to one plant: about the distance between two.
inline constexpr int plant_window_columns = 128;

/// The first column of the window around a plant, kept within the strip.
[[nodiscard]] int window_start(const Stack& stack, int column);

/// Echo amplitude against the median of its slice, after flat layers are taken away. Indexed (column, slice - first).
[[nodiscard]] Eigen::ArrayXXf side_view(const Stack& stack);

/// Fits an evenly spaced row to the echoes, so that a gap keeps its number, then moves each place to the strongest
/// echo near it. The slice range starts at the plants' apex. In order along the picture.
[[nodiscard]] std::array<PlantView, plants_per_scan> locate_plants(const Stack& stack);

/// Every place of a row with its two views paired, its genotype and its stage. The user's corrections come first,
/// then the table, then what was located.
[[nodiscard]] std::vector<MeasuredPlant> place_plants(const Scan& scan, const CassavaScan& given,
                                                      std::span<const PlantRow> rows);

}  // namespace rootecho::cassava
