#include "formats/bytes.hpp"

#include "project/json.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {

std::string printable(std::string_view words) {
  std::string line(words);
  std::ranges::replace_if(line, [](unsigned char letter) { return letter < ' ' || letter == '\x7f'; }, ' ');
  // The JSON writer replaces whatever is not UTF-8.
  return parse_json(json_text(Json(trimmed(line)))).value().get<std::string>();
}

double as_typed(float number) { return parse_number(text("{}", number)).value_or(0); }

Result<Bytes> read_header(const FileReader& files, const FileRef& file, std::uint64_t offset, std::size_t count) {
  if (offset + count > file.size) {
    return failure(ErrorKind::unreadable,
                   text("the file ends inside its header, after {} bytes. Copy it from the radar again.", file.size));
  }
  Bytes header(count);
  if (const auto read = files.read(file, offset, header); !read) return failure(read);
  return header;
}

}  // namespace rootecho::formats
