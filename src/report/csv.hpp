#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rootecho::report {

/// Builds a CSV file (RFC 4180, UTF-8, LF) cell by cell; a row ends when it has a cell for every column.
class CsvWriter {
 public:
  explicit CsvWriter(const std::vector<std::string>& columns);

  /// Text that a spreadsheet would run as a formula gets an apostrophe in front.
  CsvWriter& words(std::string_view cell);
  /// Unknown is an empty cell.
  CsvWriter& number(std::optional<double> cell, int decimals = 0);

  [[nodiscard]] const std::string& content() const { return content_; }

 private:
  CsvWriter& add(std::string_view cell);

  std::string content_;
  std::size_t columns_;
  std::size_t cells_ = 0;
};

}  // namespace rootecho::report
