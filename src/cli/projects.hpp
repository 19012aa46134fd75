#pragma once

#include "cli/command.hpp"
#include "project/project.hpp"

namespace rootecho::cli {

/// Whether a path is named like a saved project.
[[nodiscard]] bool is_project_path(std::string_view path);

/// A saved project with the overrides laid over it.
[[nodiscard]] Task<Result<Project>> open_project(Console& console, std::string path, Overrides overrides);

}  // namespace rootecho::cli
