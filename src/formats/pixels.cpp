#include "formats/pixels.hpp"

#include <memory>

#define STB_IMAGE_IMPLEMENTATION
#define STB_IMAGE_STATIC
#define STBI_ONLY_PNG
#define STBI_ONLY_JPEG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_FAILURE_USERMSG
#include <stb_image.h>

#define STB_IMAGE_WRITE_IMPLEMENTATION
#define STB_IMAGE_WRITE_STATIC
#define STBI_WRITE_NO_STDIO
#include <stb_image_write.h>

#include "radargram/text.hpp"

namespace rootecho::formats {

Result<Pixels> decode_picture(std::span<const std::uint8_t> file, std::size_t max_pixels) {
  const auto unreadable = [] {
    return failure(ErrorKind::unreadable, "it is not a whole PNG or JPEG picture. Save it again as one.");
  };
  const int size = static_cast<int>(file.size());
  Pixels pixels;
  if (!stbi_info_from_memory(file.data(), size, &pixels.width, &pixels.height, &pixels.components)) return unreadable();
  if (static_cast<std::uint64_t>(pixels.width) * pixels.height > max_pixels) {
    return failure(ErrorKind::too_large, text("the picture has {} x {} pixels, and the limit is {} in all. Crop it.",
                                              pixels.width, pixels.height, max_pixels));
  }
  const std::unique_ptr<stbi_uc, decltype(&stbi_image_free)> decoded(
      stbi_load_from_memory(file.data(), size, &pixels.width, &pixels.height, nullptr, pixels.components),
      stbi_image_free);
  if (!decoded) return unreadable();
  pixels.values.assign(decoded.get(),
                       decoded.get() + static_cast<std::size_t>(pixels.width) * pixels.height * pixels.components);
  return pixels;
}

Bytes encode_png(const Pixels& pixels) {
  Bytes file;
  const auto append = [](void* context, void* data, int size) {
    Bytes& bytes = *static_cast<Bytes*>(context);
    bytes.insert(bytes.end(), static_cast<std::uint8_t*>(data), static_cast<std::uint8_t*>(data) + size);
  };
  stbi_write_png_to_func(append, &file, pixels.width, pixels.height, pixels.components, pixels.values.data(), 0);
  return file;
}

}  // namespace rootecho::formats
