#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/files.hpp"

/// The text files that lie beside a radar file.
namespace rootecho::formats {

/// Null if the group has none with this extension.
[[nodiscard]] const FileRef* sidecar_of(const FileGroup& group, std::string_view extension);

/// Without a byte order mark.
[[nodiscard]] Result<std::string> read_text(const FileReader& files, const FileRef& file, std::uint64_t limit_bytes);

/// Takes the next line off `rest`, trimmed. Any mixture of CR and LF ends a line.
[[nodiscard]] std::string_view take_line(std::string_view& rest);

/// The pieces between runs of `separators`.
[[nodiscard]] std::vector<std::string_view> words_of(std::string_view line, std::string_view separators = " \t");

/// A warning about a sidecar that the radargram can do without.
[[nodiscard]] std::string sidecar_warning(const FileRef& file, std::string_view problem);

/// Lines of a key and a value, in any order. Keys match whatever their case and spacing; the first of a name counts.
class KeyValues {
 public:
  KeyValues(std::string file, std::string_view content, char separator);

  /// Empty if the key is missing.
  [[nodiscard]] std::string_view words(std::string_view key) const;
  /// Empty if the key is missing; also, with a warning, if its value is no number.
  [[nodiscard]] std::optional<double> number(std::string_view key, std::vector<std::string>& warnings) const;
  [[nodiscard]] Result<double> required_number(std::string_view key) const;

 private:
  std::string file_;
  std::map<std::string, std::string> values_;
};

/// The header without which a radar file cannot be read. The error names the file that is missing.
[[nodiscard]] Result<KeyValues> read_header_file(const FileReader& files, const FileGroup& group,
                                                 std::string_view extension, char separator);

}  // namespace rootecho::formats
