#include "report/csv.hpp"

#include <cmath>

#include "radargram/text.hpp"

namespace rootecho::report {

CsvWriter::CsvWriter(const std::vector<std::string>& columns) : columns_(columns.size()) {
  for (const std::string& column : columns) words(column);
}

CsvWriter& CsvWriter::words(std::string_view cell) {
  const std::string_view start = trimmed(cell).substr(0, 1);
  const bool formula = start.find_first_of("=+-@") == 0 && !parse_number(cell);
  // A semicolon or a tab separates cells where the decimal mark is a comma.
  const bool quoted = cell.find_first_of(",\";\t\r\n") != std::string_view::npos;
  std::string escaped = formula ? "'" : "";
  for (const char letter : cell) escaped.append(letter == '"' ? 2 : 1, letter);
  return add(quoted ? '"' + escaped + '"' : escaped);
}

CsvWriter& CsvWriter::number(std::optional<double> cell, int decimals) {
  if (!cell || !std::isfinite(*cell)) return add("");
  const bool rounds_to_zero = std::abs(*cell) <= 0.5 * std::pow(10, -decimals);
  return add(text("{:.{}f}", rounds_to_zero ? 0 : *cell, decimals));
}

CsvWriter& CsvWriter::add(std::string_view cell) {
  content_ += cell;
  content_ += ++cells_ % columns_ == 0 ? '\n' : ',';
  return *this;
}

}  // namespace rootecho::report
