#include <cmath>
#include <limits>

#include "formats/dzt_header.hpp"
#include "formats/writers.hpp"
#include "radargram/text.hpp"
#include "radargram/units.hpp"

namespace rootecho::formats {
namespace {

using Word = std::int32_t;
constexpr int top_byte_shift = 24;

constexpr double largest_count = std::numeric_limits<Word>::max();

/// Whole numbers are written as they are. Others are scaled by a power of two, which loses nothing of the peak.
double amplitude_per_count(const Amplitudes& amplitudes) {
  if (amplitudes.whole_numbers && amplitudes.peak <= largest_count + 1) return 1;
  constexpr int peak_bits = 27, lowest_exponent = -120;
  return std::ldexp(1.0, std::max(std::ilogb(amplitudes.peak) - peak_bits, lowest_exponent));
}

Bytes header_of(const ChannelInfo& info, double per_count) {
  constexpr std::uint16_t usual_tag = 0x00FF;
  // Other readers refuse a file without a valid date or a rate of traces; neither is known here.
  constexpr std::uint32_t first_of_january_1980 = 1U << 16 | 1U << 21;
  constexpr float nominal_traces_per_second = 100;
  const double window_ns = info.samples * info.axes.sample_interval_ns;
  const double permittivity = info.header_permittivity.value_or(1);
  const bool even = info.axes.trace_spacing_m && info.axes.positions_m.empty();

  Bytes header(dzt::header_bytes);
  dzt::tag.set(header, usual_tag);
  dzt::data_offset.set(header, dzt::header_bytes);
  dzt::samples.set(header, info.samples);
  dzt::bits.set(header, 8 * sizeof(Word));
  dzt::traces_per_second.set(header, nominal_traces_per_second);
  dzt::traces_per_metre.set(header, even ? 1 / std::abs(*info.axes.trace_spacing_m) : 0);
  dzt::position_ns.set(header, info.axes.start_ns);
  dzt::time_window_ns.set(header, window_ns);
  dzt::created.set(header, first_of_january_1980);
  dzt::modified.set(header, first_of_january_1980);
  dzt::channels.set(header, 1);
  dzt::permittivity.set(header, permittivity);
  dzt::depth_range_m.set(header, window_ns * velocity_from_permittivity(permittivity) / 2);
  const bool name_from_frequency = info.antenna_name.empty() && info.antenna.frequency_mhz;
  dzt::antenna.set(header, name_from_frequency ? text("{:.0f}MHz", *info.antenna.frequency_mhz) : info.antenna_name);
  dzt::comment_offset.set(header, dzt::own_comment.offset);
  dzt::comment_bytes.set(header, dzt::own_comment.width);
  dzt::own_comment.set(header, text("{}: {}\r\n{}: {}", dzt::scale_key, per_count, dzt::separation_key,
                                    info.antenna.separation_m.value_or(0)));
  return header;
}

void set_mark(std::span<std::uint8_t> record, bool marked) {
  constexpr Field<std::uint32_t> mark_word{sizeof(Word)};
  if (marked) {
    mark_word.set(record, std::uint32_t{dzt::hand_mark} << top_byte_shift);
  } else if (dzt::is_mark(mark_word.in(record) >> top_byte_shift)) {
    mark_word.set(record, 0);
  }
}

}  // namespace

Result<Bytes> write_dzt(const Part& part) {
  const ChannelInfo& info = part.line.info();
  const auto stretch = read_stretch(part.line, part.first, part.count);
  if (!stretch) return failure(stretch);
  const double per_count = amplitude_per_count(part.amplitudes), counts_per_unit = 1 / per_count;
  Bytes bytes = part.first == 0 ? header_of(info, per_count) : Bytes();
  const std::size_t start = bytes.size(), record_bytes = info.samples * sizeof(Word);
  bytes.resize(start + part.count * record_bytes);
  for (int column = 0; column < part.count; ++column) {
    const auto record = std::span(bytes).subspan(start + column * record_bytes, record_bytes);
    const auto trace = stretch->trace(column);
    for (std::size_t row = 0; row < trace.size(); ++row) {
      const double counts = std::clamp(std::rint(trace[row] * counts_per_unit), -largest_count - 1, largest_count);
      Field<Word>{row * sizeof(Word)}.set(record, static_cast<Word>(counts));
    }
    set_mark(record, std::ranges::binary_search(info.marks, part.first + column));
  }
  return bytes;
}

}  // namespace rootecho::formats
