#include <algorithm>
#include <memory>

#include "formats/limits.hpp"
#include "formats/pixels.hpp"
#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

struct Greys {
  /// Column after column.
  Bytes values;
  std::size_t coloured_pixels = 0;
};

Greys greys_of(const Pixels& pixels) {
  // ITU-R BT.601, in 256ths.
  constexpr int red_weight = 77, green_weight = 150, blue_weight = 29, clear_colour = 48;
  const int to_next = pixels.components >= 3 ? 1 : 0;
  Greys greys{Bytes(pixels.values.size() / pixels.components)};
  const std::uint8_t* pixel = pixels.values.data();
  for (int row = 0; row < pixels.height; ++row) {
    for (int column = 0; column < pixels.width; ++column, pixel += pixels.components) {
      const int red = pixel[0], green = pixel[to_next], blue = pixel[2 * to_next];
      greys.values[static_cast<std::size_t>(column) * pixels.height + row] =
          (red * red_weight + green * green_weight + blue * blue_weight) / 256;
      greys.coloured_pixels += std::max(std::abs(red - green), std::abs(blue - green)) > clear_colour;
    }
  }
  return greys;
}

}  // namespace

Result<Recording> open_picture(const FileReader& files, const FileGroup& group) {
  const auto pixels = files.read_all(group.main, limits::picture_file_bytes).and_then([](const Bytes& file) {
    return decode_picture(file, limits::values_in_memory);
  });
  if (!pixels) return failure(pixels);
  if (pixels->height < limits::fewest_samples) {
    return failure(ErrorKind::unreadable, text("a picture {} pixels high is no radargram.", pixels->height));
  }
  if (const auto samples = checked_samples(pixels->height); !samples) return failure(samples);
  if (const auto traces = checked_traces(pixels->width); !traces) return failure(traces);

  const auto greys = std::make_shared<const Greys>(greys_of(*pixels));
  Recording recording{.decoded_bytes = greys->values.size()};
  if (greys->coloured_pixels > greys->values.size() / 4) {
    recording.warnings.emplace_back(
        "The picture is in colour and is read by its brightness, which few colour maps keep in step with amplitude. "
        "Export it in grey if you can.");
  }
  const ChannelInfo info{.traces = pixels->width,
                         .samples = pixels->height,
                         .axes = {.timed = false},
                         .acquisition = Acquisition::picture};
  recording.channels.emplace_back(info, [greys, samples = info.samples](int first, std::span<float> values) {
    decode_samples(ByteView(greys->values).subspan(static_cast<std::size_t>(first) * samples), SampleType::uint8,
                   std::endian::little, values);
    return Result<void>();
  });
  return recording;
}

}  // namespace rootecho::formats
