#pragma once

#include <span>
#include <vector>

#include "project/cassava.hpp"
#include "radargram/table.hpp"

namespace rootecho::cassava {

/// Needs FolderName and PlantNumber. Optional: ID, Side (L where absent), Start, End, Genotype, Stage, RootVolume.
/// A heading may have spaces, and a unit in brackets.
[[nodiscard]] Result<std::vector<PlantRow>> read_plant_rows(Table table);

/// The rows with a volume, of a plant table, of the table of results with its `harvested` column filled in, or of a
/// table that has only the IDs of `plants`. A row with another ID has no scan.
[[nodiscard]] Result<std::vector<PlantRow>> read_harvest_rows(Table table, std::span<const PlantRow> plants);

/// The ID of a plant that has none.
[[nodiscard]] std::string plant_id(const std::string& scan, Side side, int number);

}  // namespace rootecho::cassava
