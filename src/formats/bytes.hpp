#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <string>
#include <string_view>

#include "radargram/files.hpp"

/// Numbers and text at known places in binary records, which need not be aligned.
namespace rootecho::formats {

static_assert(std::endian::native == std::endian::little);

using ByteView = std::span<const std::uint8_t>;

template <class Number>
[[nodiscard]] Number reversed_bytes(Number number) {
  auto bytes = std::bit_cast<std::array<std::uint8_t, sizeof(Number)>>(number);
  std::ranges::reverse(bytes);
  return std::bit_cast<Number>(bytes);
}

/// A number's place in a record.
template <class Number>
struct Field {
  std::size_t offset;

  [[nodiscard]] Number in(ByteView record, std::endian order = std::endian::little) const {
    Number number;
    std::memcpy(&number, record.subspan(offset, sizeof number).data(), sizeof number);
    return order == std::endian::little ? number : reversed_bytes(number);
  }

  void set(std::span<std::uint8_t> record, Number number, std::endian order = std::endian::little) const {
    if (order != std::endian::little) number = reversed_bytes(number);
    std::memcpy(record.subspan(offset, sizeof number).data(), &number, sizeof number);
  }
};

[[nodiscard]] inline std::string_view as_text(ByteView bytes) {
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

/// Text of a fixed width, which ends sooner at a NUL.
struct TextField {
  std::size_t offset;
  std::size_t width;

  [[nodiscard]] std::string_view in(ByteView record) const {
    const std::string_view words = as_text(record.subspan(offset, width));
    return words.substr(0, words.find('\0'));
  }

  void set(std::span<std::uint8_t> record, std::string_view words) const {
    std::ranges::copy(words.substr(0, width), record.subspan(offset, width).begin());
  }
};

/// One trimmed line of valid UTF-8, whatever an instrument wrote.
[[nodiscard]] std::string printable(std::string_view words);

/// The decimal that was typed into a float field: 118.11, not 118.1100006. Zero if it is not finite.
[[nodiscard]] double as_typed(float number);

/// An error if the file ends before `count` bytes from `offset`.
[[nodiscard]] Result<Bytes> read_header(const FileReader& files, const FileRef& file, std::uint64_t offset,
                                        std::size_t count);

}  // namespace rootecho::formats
