#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/error.hpp"

namespace rootecho {

/// A user's CSV file. Columns are found by name, whatever their order, case or padding.
struct Table {
  std::string file;
  std::vector<std::string> columns;
  /// Blank rows are left out.
  std::vector<std::vector<std::string>> rows;
  /// The number that a spreadsheet shows beside each row; empty if no row was left out.
  std::vector<int> row_numbers;

  [[nodiscard]] bool has(std::string_view column) const;
  [[nodiscard]] Result<void> require(std::initializer_list<std::string_view> needed) const;
  /// Trimmed; empty where the column or the cell is missing.
  [[nodiscard]] std::string_view cell(std::size_t row, std::string_view column) const;
  /// Empty for an empty cell; an error for anything else that is no number.
  [[nodiscard]] Result<std::optional<double>> optional_number(std::size_t row, std::string_view column) const;
  [[nodiscard]] Result<double> number(std::size_t row, std::string_view column) const;
  [[nodiscard]] int row_number(std::size_t row) const;
  [[nodiscard]] std::unexpected<Error> bad_row(std::size_t row, std::string_view cause) const;
};

}  // namespace rootecho
