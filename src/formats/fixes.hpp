#pragma once

#include "formats/position_logs.hpp"
#include "formats/recording.hpp"
#include "radargram/files.hpp"

namespace rootecho::formats {

/// Gives every channel these fixes, in order of trace, at most one a trace and none beyond the line,
/// and the elevations between them.
void set_fixes(Recording& recording, std::vector<Fix> fixes);

/// Does so from a sidecar, if there is one. Whatever is wrong with it becomes a warning.
void read_fixes(Recording& recording, const FileReader& files, const FileRef* sidecar,
                PositionLog (*parse)(std::string_view));

}  // namespace rootecho::formats
