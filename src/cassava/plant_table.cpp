#include "cassava/plant_table.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "cassava/scan_files.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

/// What spreadsheets and statistics programs write for a value that is not known.
bool is_unknown(std::string_view cell) {
  const std::string word = lower_case(cell);
  return word.empty() || word == "na" || word == "n/a" || word == "nan" || word == "unknown" || word == "#n/a" ||
         word == "-" || word == ".";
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

/// "Root volume (ml)" becomes "rootvolume".
void simplify_headings(Table& table) {
  for (std::string& heading : table.columns) {
    heading = lower_case(heading.substr(0, heading.find_first_of("([")));
    std::erase_if(heading, [](char letter) { return letter == ' ' || letter == '_' || letter == '\n'; });
  }
}

void accept_heading(Table& table, const std::string& other, const std::string& usual) {
  if (!table.has(usual)) std::ranges::replace(table.columns, other, usual);
}

/// Volumes in millilitres reach the thousands, and "1,250" read as 1.25 would spoil a recalibration unnoticed.
Result<void> check_volume_column(const Table& table) {
  if (std::ranges::count(table.columns, "rootvolume") > 1)
    return failure(ErrorKind::unreadable, "two columns are named RootVolume; keep one.", table.file);
  constexpr std::size_t group_digits = 3;
  constexpr double whole_hundreds = 100;
  std::optional<std::size_t> grouped_row;
  std::string proven_decimal_marks;
  bool has_hundreds = false;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const std::string_view cell = table.cell(row, "RootVolume");
    if (is_unknown(cell)) continue;
    const std::size_t mark = cell.find_first_of(".,");
    if (mark == std::string_view::npos) {
      has_hundreds = has_hundreds || parse_number(cell) >= whole_hundreds;
    } else if (mark > group_digits || cell.size() - mark - 1 != group_digits || cell.starts_with('0')) {
      proven_decimal_marks += cell[mark];
    } else if (!grouped_row || cell[mark] == ',') {
      grouped_row = row;
    }
  }
  if (!grouped_row) return {};
  const std::string_view cell = table.cell(*grouped_row, "RootVolume");
  const char mark = cell[cell.size() - group_digits - 1];
  // Without a sign of thousands, a point is a decimal point.
  const bool suggests_thousands = mark == ',' || has_hundreds || !proven_decimal_marks.empty();
  if (proven_decimal_marks.contains(mark) || !suggests_thousands) return {};
  return table.bad_row(*grouped_row, text("RootVolume is '{}', which could be thousands or a decimal. Save the column "
                                          "without a thousands separator, and not with three decimals.",
                                          cell));
}

Result<std::optional<double>> read_volume(const Table& table, std::size_t row) {
  auto volume = known_number(table, row, "RootVolume");
  if (volume && volume->value_or(0) < 0)
    return table.bad_row(row, "RootVolume must not be negative; leave it empty if unknown.");
  return volume;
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
  const auto volume = read_volume(table, row);
  if (!volume) return failure(volume);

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

Result<std::vector<PlantRow>> read_rows_by_id(const Table& table, std::span<const PlantRow> plants) {
  if (plants.empty()) {
    return failure(ErrorKind::unreadable,
                   "it names plants by ID alone. Open the plant table first, or add FolderName and PlantNumber.",
                   table.file);
  }
  if (auto plain = check_volume_column(table); !plain) return failure(plain);
  std::multimap<std::string_view, const PlantRow*> by_id;
  for (const PlantRow& plant : plants) by_id.emplace(plant.id, &plant);
  std::vector<PlantRow> rows;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    const auto volume = read_volume(table, index);
    if (!volume) return failure(volume);
    const std::string_view id = table.cell(index, "ID");
    if (by_id.count(id) > 1)
      return table.bad_row(index, text("several plants have the ID '{}'; add FolderName and PlantNumber.", id));
    const auto found = by_id.find(id);
    rows.push_back(found == by_id.end() ? PlantRow{.id = std::string(id)} : *found->second);
    rows.back().volume = *volume;
  }
  return rows;
}

}  // namespace

Result<std::vector<PlantRow>> read_plant_rows(Table table) {
  simplify_headings(table);
  if (auto complete = table.require({"FolderName", "PlantNumber"}); !complete) return failure(complete);
  if (auto plain = check_volume_column(table); !plain) return failure(plain);
  std::vector<PlantRow> rows;
  for (std::size_t index = 0; index < table.rows.size(); ++index) {
    auto row = read_row(table, index);
    if (!row) return failure(row);
    rows.push_back(std::move(*row));
  }
  return rows;
}

Result<std::vector<PlantRow>> read_harvest_rows(Table table, std::span<const PlantRow> plants) {
  simplify_headings(table);
  accept_heading(table, "scan", "foldername");
  accept_heading(table, "leftplant", "plantnumber");
  accept_heading(table, "harvested", "rootvolume");
  // In a table of results, that is the estimate.
  if (!table.has("volumelow")) accept_heading(table, "volume", "rootvolume");
  if (auto complete = table.require({"RootVolume"}); !complete) return failure(complete);

  const bool by_id = table.has("ID") && !(table.has("FolderName") && table.has("PlantNumber"));
  auto rows = by_id ? read_rows_by_id(table, plants) : read_plant_rows(table);
  if (!rows) return rows;
  std::erase_if(*rows, [](const PlantRow& row) { return !row.volume; });
  if (rows->empty())
    return failure(ErrorKind::unreadable, "it has no volumes; fill in those of the plants that you dug.", table.file);
  return rows;
}

std::string plant_id(const std::string& scan, Side side, int number) {
  return text("{}_{}{}", scan, side == Side::left ? 'L' : 'R', number);
}

}  // namespace rootecho::cassava
