#pragma once

#include <vector>

#include "project/study_results.hpp"
#include "radargram/files.hpp"

namespace rootecho::report {

/// The CSV tables of a study, with dictionary.csv, which names each of their columns; see docs/study.md.
[[nodiscard]] std::vector<OutputFile> study_tables(const StudyResults& results, const Study& study);

}  // namespace rootecho::report
