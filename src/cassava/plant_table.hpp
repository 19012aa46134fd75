#pragma once

#include <vector>

#include "project/cassava.hpp"
#include "radargram/table.hpp"

namespace rootecho::cassava {

/// Needs FolderName and PlantNumber. Optional: ID, Side (L where absent), Start, End, Genotype, Stage, RootVolume.
[[nodiscard]] Result<std::vector<PlantRow>> read_plant_rows(const Table& table);

/// The ID of a plant that has none.
[[nodiscard]] std::string plant_id(const std::string& scan, Side side, int number);

}  // namespace rootecho::cassava
