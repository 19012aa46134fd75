#pragma once

#include <filesystem>
#include <map>

#include "radargram/files.hpp"
#include "radargram/table.hpp"

namespace rootecho::testing {

/// Files on disk, and files that a test makes up.
class TestFiles : public FileReader {
 public:
  FileRef add(const std::string& path, Bytes bytes);
  FileRef add(const std::string& path, std::string_view words) { return add(path, Bytes(words.begin(), words.end())); }
  [[nodiscard]] Result<void> read(const FileRef& file, std::uint64_t offset,
                                  std::span<std::uint8_t> bytes) const override;

 private:
  std::map<std::string, Bytes> made_up_;
};

[[nodiscard]] FileRef disk_file(const std::filesystem::path& path);

/// For the tests' own tables, whose cells hold no separator or line break.
[[nodiscard]] Table plain_table(const FileReader& files, const FileRef& file);
[[nodiscard]] Table plain_table(const std::filesystem::path& path);

}  // namespace rootecho::testing
