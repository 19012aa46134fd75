#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/error.hpp"

namespace rootecho {

using Bytes = std::vector<std::uint8_t>;

/// A file that the host holds. Its content never changes under the same key.
struct FileRef {
  /// What users know it by, with / between folders.
  std::string path;
  std::string key;
  std::uint64_t size = 0;
};

/// A radar file with its header and position files.
struct FileGroup {
  FileRef main;
  std::vector<FileRef> sidecars;
};

/// A file to hand to the user.
struct OutputFile {
  std::string name;
  Bytes bytes;
};

[[nodiscard]] std::string_view file_name(std::string_view path);
/// Without the last slash; empty for a bare name.
[[nodiscard]] std::string_view folder_of(std::string_view path);
/// In lower case, without the dot.
[[nodiscard]] std::string extension_of(std::string_view path);
[[nodiscard]] std::string_view without_extension(std::string_view path);

/// An array of an HDF5 file, with the numeric attributes of the file's root.
struct Hdf5Array {
  std::vector<int> shape;
  std::vector<float> values;
  std::vector<std::pair<std::string, std::vector<double>>> root_attributes;
};

/// The host's files.
class FileReader {
 public:
  virtual ~FileReader() = default;
  /// Fills all of `bytes`, or fails.
  [[nodiscard]] virtual Result<void> read(const FileRef& file, std::uint64_t offset,
                                          std::span<std::uint8_t> bytes) const = 0;
  /// Reads the first of `datasets` that the file has, unless it holds more than `max_values`.
  [[nodiscard]] virtual Result<Hdf5Array> read_hdf5(const FileRef& file, const std::vector<std::string>& datasets,
                                                    std::size_t max_values) const;
  /// Refuses a file above the limit without reading it.
  [[nodiscard]] Result<Bytes> read_all(const FileRef& file, std::uint64_t limit_bytes) const;
};

}  // namespace rootecho
