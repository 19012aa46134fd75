#pragma once

#include "project/requests/study.hpp"
#include "radargram/table.hpp"

namespace rootecho::survey {

[[nodiscard]] Result<Study> read_tree_columns(const Table& table);

/// All but the methods paragraph.
[[nodiscard]] StudyResults summarise(const SummariseStudy& request);

}  // namespace rootecho::survey
