#pragma once

#include <span>

#include "project/drawing.hpp"
#include "radargram/files.hpp"

namespace rootecho::report {

inline constexpr std::uint64_t largest_picture_bytes = std::uint64_t{40} << 20;

/// Decodes a JPEG or PNG, and shrinks it to at most 2,048 pixels a side.
[[nodiscard]] Result<Picture> read_picture(std::span<const std::uint8_t> file);

[[nodiscard]] Bytes png_of(const Picture& picture);
[[nodiscard]] Bytes jpeg_of(const Picture& picture);

}  // namespace rootecho::report
