#pragma once

#include "project/layout.hpp"
#include "radargram/table.hpp"

namespace rootecho::survey {

/// Fails for a table that is no layout; a bad row is only listed.
[[nodiscard]] Result<Layout> read_layout(Table table);

}  // namespace rootecho::survey
