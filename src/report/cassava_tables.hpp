#pragma once

#include <span>
#include <string>

#include "project/requests/cassava.hpp"

/// A cassava trial's CSV files.
namespace rootecho::report {

/// ID, volume, volume_low and volume_high; with `details`, also what is known of each plant.
[[nodiscard]] std::string estimates_csv(std::span<const PlantEstimate> plants, bool details);

[[nodiscard]] std::string ranking_csv(std::span<const GenotypeRank> ranking);

/// In the form that plant tables are read in, without slice ranges.
[[nodiscard]] std::string plant_table_csv(std::span<const PlantRow> rows);

}  // namespace rootecho::report
