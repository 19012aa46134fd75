#include "report/pictures.hpp"

#include <algorithm>
#include <array>

#include "formats/pixels.hpp"

namespace rootecho::report {
namespace {

constexpr int rgba_components = 4;

/// The mean of a square of pixels, whatever components they have.
std::array<std::uint8_t, rgba_components> mean_of_block(const formats::Pixels& pixels, int left, int top, int side) {
  const bool grey = pixels.components < 3, opaque = pixels.components % 2 == 1;
  std::array<int, rgba_components> sums{};
  int count = 0;
  for (int row = top; row < std::min(top + side, pixels.height); ++row) {
    for (int column = left; column < std::min(left + side, pixels.width); ++column, ++count) {
      const std::uint8_t* pixel =
          &pixels.values[(static_cast<std::size_t>(row) * pixels.width + column) * pixels.components];
      for (int channel = 0; channel < 3; ++channel) sums[channel] += pixel[grey ? 0 : channel];
      sums.back() += opaque ? 255 : pixel[pixels.components - 1];
    }
  }
  std::array<std::uint8_t, rgba_components> mean{};
  std::ranges::transform(sums, mean.begin(), [&](int sum) { return static_cast<std::uint8_t>(sum / count); });
  return mean;
}

}  // namespace

Result<Picture> read_picture(std::span<const std::uint8_t> file) {
  constexpr std::size_t most_pixels = 50'000'000;
  constexpr int longest_side = 2048;
  const Result<formats::Pixels> pixels = formats::decode_picture(file, most_pixels);
  if (!pixels) return failure(pixels);
  const int side = (std::max(pixels->width, pixels->height) + longest_side - 1) / longest_side;
  Picture picture{(pixels->width + side - 1) / side, (pixels->height + side - 1) / side};
  picture.rgba.reserve(std::size_t{rgba_components} * picture.columns * picture.rows);
  for (int row = 0; row < picture.rows; ++row) {
    for (int column = 0; column < picture.columns; ++column) {
      std::ranges::copy(mean_of_block(*pixels, column * side, row * side, side), std::back_inserter(picture.rgba));
    }
  }
  return picture;
}

Bytes png_of(const Picture& picture) {
  return formats::encode_png({picture.columns, picture.rows, rgba_components, picture.rgba});
}

Bytes jpeg_of(const Picture& picture) {
  return formats::encode_jpeg({picture.columns, picture.rows, rgba_components, picture.rgba});
}

}  // namespace rootecho::report
