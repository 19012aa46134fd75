#pragma once

#include <vector>

#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// Adds a line for each channel of each radar file, with `settings` as the line's own, and returns their ids.
/// A sidecar joins its file whenever it comes. Files that are refused get a message, and do not stop the rest.
Task<std::vector<int>> add_lines(App& app, std::vector<FileRef> files, Settings settings = {});

/// `add_lines` as a job, which then shows the first.
void open_lines(App& app, std::vector<FileRef> files, const Settings& settings = {});

}  // namespace rootecho::ui
