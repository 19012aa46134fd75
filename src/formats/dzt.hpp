#pragma once

#include "formats/recording.hpp"
#include "radargram/files.hpp"

namespace rootecho::formats {

/// GSSI DZT, with positions from a DZG and marks from a DZX.
[[nodiscard]] Result<Recording> open_dzt(const FileReader& files, const FileGroup& group);

}  // namespace rootecho::formats
