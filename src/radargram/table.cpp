#include "radargram/table.hpp"

#include <algorithm>

#include "radargram/text.hpp"

namespace rootecho {
namespace {

std::size_t index_of(const std::vector<std::string>& columns, std::string_view column) {
  const std::string wanted = lower_case(column);
  return std::ranges::find(columns, wanted, [](const std::string& name) { return lower_case(trimmed(name)); }) -
         columns.begin();
}

}  // namespace

bool Table::has(std::string_view column) const { return index_of(columns, column) < columns.size(); }

Result<void> Table::require(std::initializer_list<std::string_view> needed) const {
  for (const std::string_view column : needed) {
    if (!has(column)) {
      return failure(ErrorKind::unreadable, text("the first row names no column '{}'; add it.", column), file);
    }
  }
  return {};
}

std::string_view Table::cell(std::size_t row, std::string_view column) const {
  const std::size_t index = index_of(columns, column);
  return index < columns.size() && index < rows[row].size() ? trimmed(rows[row][index]) : std::string_view();
}

Result<std::optional<double>> Table::optional_number(std::size_t row, std::string_view column) const {
  const std::string_view words = cell(row, column);
  const std::optional<double> parsed = parse_number(words);
  if (!parsed && !words.empty()) return bad_row(row, text("{} is '{}', which is not a number.", column, words));
  return parsed;
}

Result<double> Table::number(std::size_t row, std::string_view column) const {
  const auto parsed = optional_number(row, column);
  if (!parsed) return failure(parsed);
  if (!*parsed) return bad_row(row, text("{} is empty; give a number.", column));
  return **parsed;
}

int Table::row_number(std::size_t row) const {
  return row_numbers.empty() ? static_cast<int>(row) + 2 : row_numbers[row];
}

std::unexpected<Error> Table::bad_row(std::size_t row, std::string_view cause) const {
  return failure(ErrorKind::unreadable, text("row {}: {}", row_number(row), cause), file);
}

}  // namespace rootecho
