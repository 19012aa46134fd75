#pragma once

#include "formats/recording.hpp"
#include "radargram/files.hpp"

namespace rootecho::formats {

/// Replaces the channels' marks by those of a DZX, if it has any: GSSI's software keeps edited marks there.
/// Its distances are not read, as they are often settings left over from another survey.
void read_dzx_marks(Recording& recording, const FileReader& files, const FileRef& sidecar);

}  // namespace rootecho::formats
