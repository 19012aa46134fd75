#pragma once

#ifdef __EMSCRIPTEN__
#include <emscripten.h>
#else
#include <ctime>
#endif

namespace rootecho::testing {

/// Processor time so far. Emscripten's std::clock gives wall time, which other programs inflate, so Node is asked.
[[nodiscard]] inline double cpu_time_ms() {
#ifdef __EMSCRIPTEN__
  return emscripten_run_script_int("Object.values(process.cpuUsage()).reduce((sum, part) => sum + part) / 1000");
#else
  return 1000.0 * static_cast<double>(std::clock()) / CLOCKS_PER_SEC;
#endif
}

}  // namespace rootecho::testing
