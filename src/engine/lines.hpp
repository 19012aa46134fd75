#pragma once

#include <memory>

#include "engine/engine.hpp"
#include "process/prepared.hpp"
#include "project/line.hpp"

/// Processed lines. All of these are cached, time themselves as the stage "process", and name the file in their errors.
namespace rootecho::engine {

/// The line after its whole recipe. Read `traces` like any TraceSource; only what is read is computed.
[[nodiscard]] Result<std::shared_ptr<const process::Pipeline>> processed_line(Engine& engine, const LineRef& line);

/// Traces first to first + count - 1 as detection wants them, or to the line's end if that comes sooner.
/// A closed ring has no ends: its traces go on round the seam.
[[nodiscard]] Result<std::shared_ptr<const process::Prepared>> prepared_line(Engine& engine, const LineRef& line,
                                                                             int first, int count);

}  // namespace rootecho::engine
