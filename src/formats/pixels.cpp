#include "formats/pixels.hpp"

#include <cstdlib>
#include <memory>

namespace {

/// stb takes a file's word for how much memory it needs; this bounds each block by what the picture can need.
thread_local std::uint64_t largest_block_bytes = 0;

void* bounded_realloc(void* block, std::size_t bytes) {
  return bytes <= largest_block_bytes ? std::realloc(block, bytes) : nullptr;
}

}  // namespace

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_NO_FAILURE_STRINGS
#define STBI_MALLOC(bytes) bounded_realloc(nullptr, bytes)
#define STBI_REALLOC(block, bytes) bounded_realloc(block, bytes)
#define STBI_FREE(block) std::free(block)
// On a damaged picture stb's arithmetic wraps, which only spoils pixels. Its use of memory is still checked.
#pragma clang attribute push(__attribute__((no_sanitize("signed-integer-overflow", "shift", "nonnull-attribute"))), \
                             apply_to = function)
#include <stb_image.h>
#pragma clang attribute pop

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "formats/bytes.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// stb would make up the rows that are missing.
bool is_cut_jpeg(std::string_view file) {
  constexpr std::string_view picture_start = "\xFF\xD8", picture_end = "\xFF\xD9";
  return file.starts_with(picture_start) && file.rfind(picture_end) == std::string_view::npos;
}

void append(void* context, void* data, int size) {
  Bytes& bytes = *static_cast<Bytes*>(context);
  bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
}

}  // namespace

Result<Pixels> decode_picture(std::span<const std::uint8_t> file, std::size_t max_pixels) {
  const auto unreadable = [] {
    return failure(ErrorKind::unreadable, "it is not a whole PNG or JPEG picture. Save it again as one.");
  };
  if (is_cut_jpeg(as_text(file))) return unreadable();
  const int size = static_cast<int>(file.size());
  // 16-bit RGBA takes 8 bytes a pixel, and stb's buffers grow by doubling.
  constexpr std::uint64_t most_bytes_a_pixel = 32, spare_bytes = 1 << 22;
  largest_block_bytes = 2 * file.size() + spare_bytes;
  Pixels pixels;
  if (!stbi_info_from_memory(file.data(), size, &pixels.width, &pixels.height, &pixels.components)) return unreadable();
  const std::uint64_t count = static_cast<std::uint64_t>(pixels.width) * pixels.height;
  if (count > max_pixels) {
    return failure(ErrorKind::too_large, text("the picture has {} x {} pixels, and the limit is {} in all. Crop it.",
                                              pixels.width, pixels.height, max_pixels));
  }
  largest_block_bytes += most_bytes_a_pixel * count;
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(file.data(), size, &pixels.width, &pixels.height, nullptr, pixels.components),
      stbi_image_free);
  if (!decoded) return unreadable();
  pixels.values.assign(decoded.get(), decoded.get() + count * pixels.components);
  return pixels;
}

Bytes encode_png(const Pixels& pixels) {
  Bytes file;
  stbi_write_png_to_func(append, &file, pixels.width, pixels.height, pixels.components, pixels.values.data(), 0);
  return file;
}

Bytes encode_jpeg(const Pixels& pixels) {
  constexpr int quality_percent = 88;
  Bytes file;
  stbi_write_jpg_to_func(append, &file, pixels.width, pixels.height, pixels.components, pixels.values.data(),
                         quality_percent);
  return file;
}

}  // namespace rootecho::formats
