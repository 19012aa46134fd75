#pragma once

#include <vector>

#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// Adds the scans among `files`. A table among them becomes the plant table, and its volumes the harvest; one with
/// "harvest" in its name becomes only the harvest.
void open_scans(App& app, std::vector<FileRef> files);

void open_harvest(App& app, FileRef table);

void open_cassava_sample(App& app);

}  // namespace rootecho::ui
