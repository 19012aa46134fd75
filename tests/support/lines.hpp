#pragma once

#include <filesystem>
#include <stdexcept>

#include "formats/distance.hpp"
#include "formats/formats.hpp"
#include "support/test_files.hpp"

/// Radar files on disk, for the tests and benchmarks of any folder that comes after formats.
namespace rootecho::testing {

/// The value, or an exception with the error's message.
template <class Value>
[[nodiscard]] Value value_of(Result<Value> result) {
  if (!result) throw std::runtime_error(result.error().message());
  return std::move(*result);
}

/// A radar file with the sidecars beside it.
[[nodiscard]] inline FileGroup disk_group(const std::filesystem::path& path) {
  std::vector files{disk_file(path)};
  for (const auto& entry : std::filesystem::directory_iterator(path.has_parent_path() ? path.parent_path() : ".")) {
    if (entry.is_regular_file() && !formats::format_of(entry.path().string())) files.push_back(disk_file(entry.path()));
  }
  return formats::group_files(files).groups.at(0);
}

[[nodiscard]] inline formats::Recording open_file(const std::filesystem::path& path, const Settings& settings = {}) {
  static const TestFiles disk;
  return value_of(formats::with_settings(value_of(formats::open_recording(disk, disk_group(path))), settings));
}

/// The first channel, as a TraceSource.
[[nodiscard]] inline formats::Channel open_line(const std::filesystem::path& path, const Settings& settings = {}) {
  return open_file(path, settings).channels.front();
}

[[nodiscard]] inline Radargram whole_line(const TraceSource& source) {
  return value_of(read_stretch(source, 0, source.info().traces));
}

/// The first channel's raw samples.
[[nodiscard]] inline Radargram load_line(const std::filesystem::path& path, const Settings& settings = {}) {
  return whole_line(open_line(path, settings));
}

}  // namespace rootecho::testing
