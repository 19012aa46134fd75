#pragma once

#include <span>

#include "radargram/files.hpp"

/// Picture files, through stb.
namespace rootecho::formats {

/// Row after row from the top, with `components` bytes a pixel: grey, grey and alpha, RGB or RGBA.
struct Pixels {
  int width = 0;
  int height = 0;
  int components = 1;
  Bytes values;
};

/// PNG or JPEG, whatever its name says. One of more than `max_pixels` is refused before it is decoded.
[[nodiscard]] Result<Pixels> decode_picture(std::span<const std::uint8_t> file, std::size_t max_pixels);

[[nodiscard]] Bytes encode_png(const Pixels& pixels);
[[nodiscard]] Bytes encode_jpeg(const Pixels& pixels);

}  // namespace rootecho::formats
