#include "support/test_files.hpp"

#include <algorithm>
#include <fstream>

#include "radargram/text.hpp"

namespace rootecho::testing {

FileRef TestFiles::add(const std::string& path, Bytes bytes) {
  FileRef file{path, text("made up {}", made_up_.size()), bytes.size()};
  made_up_[file.key] = std::move(bytes);
  return file;
}

Result<void> TestFiles::read(const FileRef& file, std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  if (offset > file.size || bytes.size() > file.size - offset) {
    return failure(ErrorKind::unreadable, "the file ends too soon.", file.path);
  }
  if (const auto found = made_up_.find(file.key); found != made_up_.end()) {
    std::ranges::copy(std::span(found->second).subspan(offset, bytes.size()), bytes.begin());
    return {};
  }
  std::ifstream stream(file.key, std::ios::binary);
  stream.seekg(static_cast<std::streamoff>(offset)).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  if (!stream) return failure(ErrorKind::unreadable, "the file cannot be read.", file.path);
  return {};
}

FileRef disk_file(const std::filesystem::path& path) { return {path, path, std::filesystem::file_size(path)}; }

Table plain_table(const FileReader& files, const FileRef& file) {
  const Bytes bytes = files.read_all(file, file.size).value();
  const std::string content(bytes.begin(), bytes.end());
  Table table{.file = file.path};
  for (const std::string_view line : split(content, '\n')) {
    if (trimmed(line).empty()) continue;
    const auto cells = split(line, extension_of(file.path) == "tsv" ? '\t' : ',');
    (table.columns.empty() ? table.columns : table.rows.emplace_back()).assign(cells.begin(), cells.end());
  }
  return table;
}

Table plain_table(const std::filesystem::path& path) { return plain_table(TestFiles(), disk_file(path)); }

}  // namespace rootecho::testing
