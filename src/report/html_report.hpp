#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/requests/survey.hpp"

namespace rootecho::report {

struct ReportPictures {
  std::optional<Picture> logo;
  /// One for each map.
  std::vector<std::optional<Picture>> backdrops;
};

/// One file that holds all it shows and runs no script.
[[nodiscard]] std::string html_report(const WriteReport& content, const ReportPictures& pictures);

}  // namespace rootecho::report
