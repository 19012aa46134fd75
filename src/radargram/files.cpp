#include "radargram/files.hpp"

#include "radargram/text.hpp"

namespace rootecho {

std::string_view file_name(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string_view folder_of(std::string_view path) {
  const std::size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? std::string_view() : path.substr(0, slash);
}

std::string_view without_extension(std::string_view path) {
  return file_name(path).contains('.') ? path.substr(0, path.rfind('.')) : path;
}

std::string extension_of(std::string_view path) {
  return file_name(path).contains('.') ? lower_case(path.substr(path.rfind('.') + 1)) : std::string();
}

Result<Hdf5Array> FileReader::read_hdf5(const FileRef& file, const std::vector<std::string>& /*datasets*/,
                                        std::size_t /*max_values*/) const {
  return failure(ErrorKind::unsupported, "HDF5 files open only in the page and on the command line.", file.path);
}

Result<Bytes> FileReader::read_all(const FileRef& file, std::uint64_t limit_bytes) const {
  if (file.size > limit_bytes) {
    constexpr double mebibyte = 1 << 20;
    return failure(ErrorKind::too_large,
                   text("the file has {:.1f} MiB, and the limit for its kind is {:g} MiB.", file.size / mebibyte,
                        limit_bytes / mebibyte),
                   file.path);
  }
  Bytes bytes(file.size);
  if (const auto filled = read(file, 0, bytes); !filled) return failure(filled, file.path);
  return bytes;
}

}  // namespace rootecho
