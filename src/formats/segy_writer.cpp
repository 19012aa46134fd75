// SEG-Y revision 2.0, big-endian, with IEEE floats and an ASCII text header.
#include <cmath>
#include <limits>

#include "formats/segy_header.hpp"
#include "formats/writers.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

constexpr std::endian order = std::endian::big;
constexpr int coordinate_steps_per_m = 10'000;

std::uint16_t whole_interval_ps(const Axes& axes) {
  return std::clamp<double>(std::round(axes.sample_interval_ns * segy::ps_per_ns), 1,
                            std::numeric_limits<std::uint16_t>::max());
}

std::vector<std::string> cards_of(const ChannelInfo& info) {
  std::vector<std::string> cards{"GROUND-PENETRATING RADAR, WRITTEN BY ROOTECHO",
                                 "SAMPLE INTERVALS ARE IN PICOSECONDS. X IS THE DISTANCE ALONG THE LINE",
                                 text("TIME OF THE FIRST SAMPLE IN NS = {:g}", info.axes.start_ns)};
  const auto add = [&](std::string_view key, const auto& value) { cards.push_back(text("{} = {}", key, value)); };
  if (info.axes.trace_spacing_m && info.axes.positions_m.empty())
    add(segy::spacing_key, std::abs(*info.axes.trace_spacing_m));
  if (info.antenna.separation_m) add(segy::separation_key, *info.antenna.separation_m);
  if (!info.antenna_name.empty()) add(segy::antenna_key, info.antenna_name);
  cards.resize(segy::text_bytes / segy::card_width - 2);
  cards.insert(cards.end(), {"SEG-Y_REV2.0", "END TEXTUAL HEADER"});
  return cards;
}

Bytes header_of(const ChannelInfo& info) {
  constexpr std::uint32_t bytes_in_order = 0x01020304;
  Bytes header(segy::header_bytes);
  const std::vector<std::string> cards = cards_of(info);
  std::fill_n(header.begin(), segy::text_bytes, ' ');
  for (std::size_t index = 0; index < cards.size(); ++index) {
    TextField{index * segy::card_width, segy::card_width}.set(header, text("C{:2} {}", index + 1, cards[index]));
  }
  segy::interval_ps.set(header, whole_interval_ps(info.axes), order);
  segy::samples.set(header, info.samples, order);
  segy::format_code.set(header, segy::ieee_float_code, order);
  segy::length_unit.set(header, segy::metres_code, order);
  segy::exact_interval_ps.set(header, info.axes.sample_interval_ns * segy::ps_per_ns, order);
  segy::byte_order_sign.set(header, bytes_in_order, order);
  segy::revision.set(header, 2);
  segy::fixed_length.set(header, 1, order);
  return header;
}

void set_trace_header(std::span<std::uint8_t> record, const ChannelInfo& info, int trace) {
  constexpr std::int16_t live_trace = 1;
  segy::trace::number_in_line.set(record, trace + 1, order);
  segy::trace::number_in_file.set(record, trace + 1, order);
  segy::trace::kind.set(record, live_trace, order);
  segy::trace::samples.set(record, info.samples, order);
  segy::trace::interval_ps.set(record, whole_interval_ps(info.axes), order);
  if (const auto position_m = info.axes.position_m(trace)) {
    constexpr double furthest = std::numeric_limits<std::int32_t>::max();
    const std::int32_t x = std::clamp(std::round(*position_m * coordinate_steps_per_m), -furthest, furthest);
    segy::trace::coordinate_scalar.set(record, -coordinate_steps_per_m, order);
    segy::trace::source_x.set(record, x, order);
    segy::trace::receiver_x.set(record, x, order);
    segy::trace::coordinate_unit.set(record, segy::trace::length_code, order);
  }
}

}  // namespace

Result<Bytes> write_segy(const Part& part) {
  const ChannelInfo& info = part.line.info();
  const auto stretch = read_stretch(part.line, part.first, part.count);
  if (!stretch) return failure(stretch);
  Bytes bytes = part.first == 0 ? header_of(info) : Bytes();
  const std::size_t start = bytes.size(), record_bytes = segy::trace::header_bytes + info.samples * sizeof(float);
  bytes.resize(start + part.count * record_bytes);
  for (int column = 0; column < part.count; ++column) {
    const auto record = std::span(bytes).subspan(start + column * record_bytes, record_bytes);
    set_trace_header(record, info, part.first + column);
    const auto trace = stretch->trace(column);
    for (std::size_t row = 0; row < trace.size(); ++row) {
      Field<float>{segy::trace::header_bytes + row * sizeof(float)}.set(record, trace[row], order);
    }
  }
  return bytes;
}

}  // namespace rootecho::formats
