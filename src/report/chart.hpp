#pragma once

#include "project/study_results.hpp"
#include "report/sheet.hpp"

namespace rootecho::report {

/// With title, axes, legend and caption.
[[nodiscard]] Sheet sheet_of(const Chart& chart, double width_mm, double height_mm, bool dark);

}  // namespace rootecho::report
