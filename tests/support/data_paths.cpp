#include "support/data_paths.hpp"

#include <cstdlib>

namespace rootecho::testing {

std::filesystem::path source_path(const std::filesystem::path& relative) { return ROOTECHO_SOURCE_DIR / relative; }

std::filesystem::path shared_data_path(const std::filesystem::path& relative) {
  const char* const named = std::getenv("ROOTECHO_SHARED");
  return (named ? named : source_path("../shared")) / "data" / relative;
}

}  // namespace rootecho::testing
