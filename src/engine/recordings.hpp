#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "project/line.hpp"
#include "radargram/recording.hpp"

namespace rootecho::engine {

/// A line's raw traces, read on demand, with the settings checked and laid over what the file says: distance,
/// frequency, antenna separation and a picture's time window. The recipe plays no part. Cached.
[[nodiscard]] Result<std::shared_ptr<const TraceSource>> open_channel(Engine& engine, const LineRef& line);

}  // namespace rootecho::engine
