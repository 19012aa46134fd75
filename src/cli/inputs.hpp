#pragma once

#include <string>
#include <vector>

#include "cli/console.hpp"
#include "project/task.hpp"

namespace rootecho::cli {

/// The radar files that paths name (files, folders or zips), with their sidecars, in the order given.
/// A path that gives none is refused, and the others are kept.
[[nodiscard]] Task<std::vector<FileGroup>> radar_files(Console& console, std::vector<std::string> paths);

/// For a command that takes one line.
[[nodiscard]] Task<Result<FileGroup>> one_radar_file(Console& console, std::string path);

/// For a table, a scene or a recipe.
[[nodiscard]] Result<FileRef> one_file(Console& console, const std::string& path);

/// Writes to a file, or to standard output when `path` is empty.
[[nodiscard]] Result<void> write_text(Console& console, const std::string& path, std::string_view words);

[[nodiscard]] Result<void> write_files(Console& console, const std::string& folder, std::span<const OutputFile> files);

}  // namespace rootecho::cli
