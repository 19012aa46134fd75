#pragma once

#include <string_view>
#include <vector>

#include "project/line.hpp"
#include "radargram/recording.hpp"

namespace rootecho {

/// Pairs radar files with their sidecars, by name alone.
struct GroupFiles {
  static constexpr std::string_view name = "group_files";
  struct Reply {
    /// In natural order of their paths.
    std::vector<FileGroup> groups;
    /// Sidecars whose radar file is not there, yet.
    std::vector<FileRef> lone_sidecars;
    std::vector<FileRef> others;
  };
  std::vector<FileRef> files;
};

/// Reads a file's headers, with distances as the settings give them.
struct DescribeFile {
  static constexpr std::string_view name = "describe_file";
  using Reply = RecordingInfo;
  FileGroup files;
  Settings settings;
};

}  // namespace rootecho
