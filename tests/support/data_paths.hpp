#pragma once

#include <filesystem>

namespace rootecho::testing {

/// A path within the checkout, such as "tests/data/simulated/sandbox.DZT".
[[nodiscard]] std::filesystem::path source_path(const std::filesystem::path& relative);

/// A path within the data that is not part of the project, such as "field/INDEX.tsv".
/// That is ../shared/data, or data/ in the folder that ROOTECHO_SHARED names.
[[nodiscard]] std::filesystem::path shared_data_path(const std::filesystem::path& relative);

}  // namespace rootecho::testing

#define SKIP_WITHOUT_SHARED_DATA()                                         \
  if (!std::filesystem::exists(::rootecho::testing::shared_data_path(""))) \
  GTEST_SKIP() << "the real radar files are not at ../shared/data"
