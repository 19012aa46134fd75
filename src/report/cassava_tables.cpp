#include "report/cassava_tables.hpp"

#include "report/csv.hpp"

namespace rootecho::report {
namespace {

constexpr int volume_decimals = 3;

void add_volume(CsvWriter& csv, const std::optional<Volume>& volume) {
  for (const auto part : {&Volume::value, &Volume::low, &Volume::high})
    csv.number(volume ? std::optional((*volume).*part) : std::nullopt, volume_decimals);
}

}  // namespace

std::string estimates_csv(std::span<const PlantEstimate> plants, bool details) {
  std::vector<std::string> columns{"ID", "volume", "volume_low", "volume_high"};
  if (details)
    columns.insert(columns.end(), {"scan", "left_plant", "genotype", "stage", "radar_volume", "harvested", "note"});
  CsvWriter csv(columns);
  for (const PlantEstimate& plant : plants) {
    add_volume(csv.words(plant.id), plant.volume);
    if (!details) continue;
    csv.words(plant.scan).number(plant.number).words(plant.genotype).words(plant.stage);
    csv.number(plant.radar_volume, volume_decimals).number(plant.harvested, volume_decimals).words(plant.note);
  }
  return csv.content();
}

std::string ranking_csv(std::span<const GenotypeRank> ranking) {
  CsvWriter csv(
      {"rank", "genotype", "volume", "volume_low", "volume_high", "best_rank", "worst_rank", "plants", "scans"});
  int place = 0;
  for (const GenotypeRank& rank : ranking) {
    add_volume(csv.number(++place).words(rank.genotype), rank.volume);
    csv.number(rank.best_rank).number(rank.worst_rank).number(rank.plants).number(rank.scans);
  }
  return csv.content();
}

std::string plant_table_csv(std::span<const PlantRow> rows) {
  CsvWriter csv({"ID", "FolderName", "PlantNumber", "Side", "Genotype", "Stage", "RootVolume"});
  for (const PlantRow& row : rows) {
    csv.words(row.id).words(row.scan).number(row.number).words(row.side == Side::left ? "L" : "R");
    csv.words(row.genotype).words(row.stage).number(row.volume, volume_decimals);
  }
  return csv.content();
}

}  // namespace rootecho::report
