#include "formats/sidecars.hpp"

#include <algorithm>

#include "formats/bytes.hpp"
#include "formats/limits.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

std::string_view take_until(std::string_view& rest, std::string_view separators) {
  const std::size_t end = std::min(rest.find_first_of(separators), rest.size());
  const std::string_view piece = rest.substr(0, end);
  rest.remove_prefix(std::min(rest.find_first_not_of(separators, end), rest.size()));
  return piece;
}

std::string plain_key(std::string_view key) {
  std::string plain = lower_case(key);
  std::erase_if(plain, [](char letter) { return letter == ' ' || letter == '\t'; });
  return plain;
}

/// In the letter case of the radar file's own extension.
std::string expected_name(std::string_view radar_path, std::string_view extension) {
  std::string ending(extension);
  if (!radar_path.ends_with(extension_of(radar_path))) {
    for (char& letter : ending) letter -= 'a' - 'A';
  }
  return text("{}.{}", printable(without_extension(file_name(radar_path))), ending);
}

}  // namespace

const FileRef* sidecar_of(const FileGroup& group, std::string_view extension) {
  for (const FileRef& sidecar : group.sidecars) {
    if (extension_of(sidecar.path) == extension) return &sidecar;
  }
  return nullptr;
}

Result<std::string> read_text(const FileReader& files, const FileRef& file, std::uint64_t limit_bytes) {
  return files.read_all(file, limit_bytes).transform([](const Bytes& bytes) {
    constexpr std::string_view byte_order_mark = "\xEF\xBB\xBF";
    const std::string_view content = as_text(bytes);
    return std::string(content.substr(content.starts_with(byte_order_mark) ? byte_order_mark.size() : 0));
  });
}

std::string_view take_line(std::string_view& rest) { return trimmed(take_until(rest, "\r\n")); }

std::vector<std::string_view> words_of(std::string_view line, std::string_view separators) {
  std::vector<std::string_view> words;
  while (!line.empty()) {
    if (const std::string_view word = take_until(line, separators); !word.empty()) words.push_back(word);
  }
  return words;
}

std::string sidecar_warning(const FileRef& file, std::string_view problem) {
  return text("{}: {}", printable(file_name(file.path)), problem);
}

KeyValues::KeyValues(std::string file, std::string_view content, char separator) : file_(std::move(file)) {
  while (!content.empty()) {
    const std::string_view line = take_line(content);
    const std::size_t split_at = line.find(separator);
    if (split_at == std::string_view::npos) continue;
    values_.emplace(plain_key(line.substr(0, split_at)), trimmed(line.substr(split_at + 1)));
  }
}

std::string_view KeyValues::words(std::string_view key) const {
  const auto found = values_.find(plain_key(key));
  return found == values_.end() ? std::string_view() : found->second;
}

std::optional<double> KeyValues::number(std::string_view key, std::vector<std::string>& warnings) const {
  const auto value = parse_number(words(key));
  if (!value && !words(key).empty()) {
    warnings.push_back(sidecar_warning(
        {file_}, text("{} is \"{}\", which is no number; it was not used.", key, printable(words(key)))));
  }
  return value;
}

Result<double> KeyValues::required_number(std::string_view key) const {
  if (const auto value = parse_number(words(key))) return *value;
  const std::string problem = words(key).empty() ? text("there is no line for {}", key)
                                                 : text("{} is \"{}\", which is no number", key, printable(words(key)));
  return failure(ErrorKind::unreadable,
                 problem + ". Correct the file, as plain UTF-8 text, or copy it from the radar again.", file_);
}

Result<KeyValues> read_header_file(const FileReader& files, const FileGroup& group, std::string_view extension,
                                   char separator) {
  const FileRef* const file = sidecar_of(group, extension);
  if (!file) {
    return failure(ErrorKind::missing_file,
                   text("its header file {} is missing. Open the two together, from one folder.",
                        expected_name(group.main.path, extension)));
  }
  return read_text(files, *file, limits::header_file_bytes).transform([&](const std::string& content) {
    return KeyValues(file->path, content, separator);
  });
}

}  // namespace rootecho::formats
