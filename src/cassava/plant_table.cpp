#include "cassava/plant_table.hpp"

#include <cmath>

#include "cassava/scan_files.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

/// What spreadsheets and statistics programs write for a value that is not known.
bool is_unknown(std::string_view cell) {
  const std::string word = lower_case(cell);
  return word.empty() || word == "na" || word == "n/a" || word == "nan" || word == "unknown";
}

Result<std::optional<double>> known_number(const Table& table, std::size_t row, std::string_view column) {
  if (is_unknown(table.cell(row, column))) return std::nullopt;
  return table.optional_number(row, column);
}

Result<std::optional<int>> whole_number(const Table& table, std::size_t row, std::string_view column, int lowest,
                                        int highest) {
  const auto number = known_number(table, row, column);
  if (!number) return failure(number);
  if (!*number) return std::nullopt;
  const double value = **number;
  if (value != std::floor(value) || value < lowest || value > highest)
    return table.bad_row(row, text("{} must be a whole number from {} to {}.", column, lowest, highest));
  return static_cast<int>(value);
}

Result<Side> read_side(const Table& table, std::size_t row) {
  const std::string side = lower_case(table.cell(row, "Side"));
  if (!table.has("Side") || side == "l" || side == "left") return Side::left;
  if (side == "r" || side == "right") return Side::right;
  return table.bad_row(row, "Side must be L or R.");
}

Result<std::optional<SliceRange>> read_slices(const Table& table, std::size_t row) {
  const auto first = whole_number(table, row, "Start", 0, highest_slice_number);
  if (!first) return failure(first);
  const auto last = whole_number(table, row, "End", 0, highest_slice_number);
  if (!last) return failure(last);
  if (!*first && !*last) return std::nullopt;
  if (!*first || !*last) return table.bad_row(row, "give both Start and End, or neither.");
  if (**first > **last) return table.bad_row(row, "Start must not be after End.");
  return SliceRange{**first, **last};
}

Result<PlantRow> read_row(const Table& table, std::size_t row) {
  const std::string scan(table.cell(row, "FolderName"));
  if (scan.empty()) return table.bad_row(row, "FolderName is empty; give the name of the plant's scan.");
  const auto number = whole_number(table, row, "PlantNumber", 1, plants_per_scan);
  if (!number) return failure(number);
  if (!*number) return table.bad_row(row, "PlantNumber is empty; count the plant along its side, from 1.");
  const auto side = read_side(table, row);
  if (!side) return failure(side);
  const auto slices = read_slices(table, row);
  if (!slices) return failure(slices);
  const auto volume = known_number(table, row, "RootVolume");
  if (!volume) return failure(volume);
  if (volume->value_or(0) < 0) return table.bad_row(row, "RootVolume must not be negative; leave it empty if unknown.");

  const auto label = [&](std::string_view column) {
    return std::string(is_unknown(table.cell(row, column)) ? "" : table.cell(row, column));
  };
  const std::string id(table.cell(row, "ID"));
  return PlantRow{.id = id.empty() ? plant_id(scan, *side, **number) : id,
                  .scan = scan,
                  .side = *side,
                  .number = **number,
                  .slices = *slices,
                  .genotype = label("Genotype"),
                  .stage = label("Stage"),
                  .volume = *volume};
}

}  // namespace

Result<std::vector<PlantRow>> read_plant_rows(const Table& table) {
  if (auto complete = table.require({"FolderName", "PlantNumber"}); !complete) return failure(complete);
  std::vector<PlantRow> rows;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    auto row = read_row(table, index);
    if (!row) return failure(row);
    rows.push_back(std::move(*row));
  }
  return rows;
}

std::string plant_id(const std::string& scan, Side side, int number) {
  return text("{}_{}{}", scan, side == Side::left ? 'L' : 'R', number);
}

}  // namespace rootecho::cassava
