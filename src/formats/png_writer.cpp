#include <algorithm>

#include "formats/pixels.hpp"
#include "formats/writers.hpp"

namespace rootecho::formats {

Result<Bytes> write_png(const Part& part) {
  // The widest picture that browsers and most viewers show.
  constexpr int widest = 32'767;
  constexpr float mid_grey = 128, white = 255;
  const ChannelInfo& info = part.line.info();
  const int every = (info.traces + widest - 1) / widest;
  Pixels pixels{.width = (info.traces + every - 1) / every, .height = info.samples};
  pixels.values.resize(static_cast<std::size_t>(pixels.width) * pixels.height);
  const float greys_per_unit = mid_grey / part.amplitudes.spread;
  for (int first = 0; first < info.traces; first += traces_per_stretch(info)) {
    const auto stretch = read_stretch(part.line, first, std::min(traces_per_stretch(info), info.traces - first));
    if (!stretch) return failure(stretch);
    for (int x = (first + every - 1) / every; x * every < first + stretch->traces; ++x) {
      const auto trace = stretch->trace(x * every - first);
      for (std::size_t y = 0; y < trace.size(); ++y) {
        const float grey = mid_grey + (trace[y] - part.amplitudes.centre) * greys_per_unit;
        pixels.values[y * pixels.width + x] = static_cast<std::uint8_t>(grey > 0 ? std::min(grey, white) : 0);
      }
    }
  }
  return encode_png(pixels);
}

}  // namespace rootecho::formats
