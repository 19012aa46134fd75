#pragma once

#include <span>

#include "project/requests/targets.hpp"
#include "report/csv.hpp"

namespace rootecho::report {

/// The columns that every table of targets starts with; see docs/command-line.md.
[[nodiscard]] std::vector<std::string> target_columns();

/// Adds a cell for each of those columns.
void add_target(CsvWriter& csv, const FileFindings& line, const Target& target);

/// Rejected targets are left out.
[[nodiscard]] std::string target_table(std::span<const FileFindings> lines);

}  // namespace rootecho::report
