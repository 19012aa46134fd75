#pragma once

#include "cli/command.hpp"
#include "project/project.hpp"
#include "project/requests/targets.hpp"

namespace rootecho::cli {

/// The saved project that a lone path names, or else one with a line for each channel of the radar files.
/// Files that cannot be read are refused.
[[nodiscard]] Task<Project> project_from(Console& console, std::vector<std::string> paths, Overrides overrides);

/// The targets of every line, found in parallel. Warnings are told, and lines that fail are refused.
[[nodiscard]] Task<std::vector<FileFindings>> findings_of(Console& console, const Project& project);

}  // namespace rootecho::cli
