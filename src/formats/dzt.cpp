#include <algorithm>
#include <bitset>
#include <numeric>

#include "formats/dzt_header.hpp"
#include "formats/dzx.hpp"
#include "formats/fixes.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

Result<SampleType> sample_type(int bits) {
  if (bits == 8) return SampleType::uint8;
  if (bits == 16) return SampleType::uint16;
  if (bits == 32) return SampleType::int32;
  return failure(ErrorKind::unreadable,
                 text("the header gives {} bits a sample, not 8, 16 or 32, so it is damaged or not a DZT.", bits));
}

/// Of the first channel.
Result<TraceLayout> trace_layout(ByteView header) {
  const auto type = sample_type(dzt::bits.in(header));
  if (!type) return failure(type);
  const auto samples = checked_samples(dzt::samples.in(header));
  if (!samples) return failure(samples);
  const int channels = std::max<int>(1, dzt::channels.in(header));
  if (channels > limits::channels) {
    return failure(ErrorKind::too_large,
                   text("the header gives {} channels, and the limit is {}.", channels, limits::channels));
  }
  const std::size_t stated = dzt::data_offset.in(header);
  const std::size_t blocks = std::max<std::size_t>(stated < dzt::header_bytes ? stated : 0, channels);
  return TraceLayout{.offset = blocks * dzt::header_bytes, .samples = *samples, .type = *type, .interleaved = channels};
}

std::optional<float> own_amplitude_per_count(const KeyValues& comment) {
  constexpr double largest = 1e7;
  const double amplitude = parse_number(comment.words(dzt::scale_key)).value_or(0);
  return amplitude > 0 && amplitude < largest ? std::optional<float>(amplitude) : std::nullopt;
}

/// The header holds no separation, but some names mean one model. A bare frequency, such as "400MHz", does not.
double nominal_separation_m(std::string_view antenna_name) {
  if (antenna_name == "1.5/1.6GHz" || antenna_name.starts_with("5100")) return 0.058;
  return antenna_name.starts_with("5103") ? 0.16 : 0;
}

Result<std::vector<int>> find_marks(const FileReader& files, const FileRef& file, const TraceLayout& layout, int traces,
                                    bool own_file) {
  const std::size_t top_byte = dzt::tag_words * bytes_per_sample(layout.type) - 1;
  std::vector<int> marks;
  std::bitset<256> codes;
  const auto visited = visit_records(files, file, layout, 0, traces, [&](int trace, ByteView record) {
    codes.set(record[top_byte]);
    if (dzt::is_mark(record[top_byte])) marks.push_back(trace);
  });
  if (!visited) return failure(visited);
  // Some exports leave signal in the tag words, and it passes through the mark codes by chance.
  constexpr std::size_t most_tag_codes = 8;
  if (!own_file && codes.count() > most_tag_codes) marks.clear();
  return marks;
}

/// The rows stay, so that the time axis does not shift.
ReadTraces without_tags(ReadTraces read, std::size_t samples) {
  return [read = std::move(read), samples](int first, std::span<float> values) {
    auto outcome = read(first, values);
    for (std::size_t top = 0; top < values.size(); top += samples) {
      values[top] = values[top + 1] = values[top + dzt::tag_words];
    }
    return outcome;
  };
}

ReadTraces with_own_scale(ReadTraces read, const ChannelInfo& info, float amplitude_per_count) {
  return [read = std::move(read), samples = static_cast<std::size_t>(info.samples), marks = info.marks,
          amplitude_per_count](int first, std::span<float> values) {
    auto outcome = read(first, values);
    for (float& value : values) value *= amplitude_per_count;
    for (auto mark = std::ranges::lower_bound(marks, first); mark != marks.end(); ++mark) {
      if (static_cast<std::size_t>(*mark - first) >= values.size() / samples) break;
      const auto trace = values.subspan((*mark - first) * samples, samples);
      trace[1] = std::midpoint(trace[0], trace[2]);
    }
    return outcome;
  };
}

Result<Channel> open_channel(const FileReader& files, const FileRef& file, ByteView header, const TraceLayout& layout,
                             int traces, double trace_spacing_m) {
  auto info = channel_info(traces, layout.samples, as_typed(dzt::time_window_ns.in(header)), trace_spacing_m);
  if (!info) return failure(info);
  info->antenna_name = printable(dzt::antenna.in(header));
  info->header_permittivity = given_permittivity(as_typed(dzt::permittivity.in(header)));

  const KeyValues comment(file.path, dzt::own_comment.in(header), ':');
  info->antenna.separation_m = given_separation_m(
      parse_number(comment.words(dzt::separation_key)).value_or(nominal_separation_m(info->antenna_name)));
  const std::optional<float> own_scale = own_amplitude_per_count(comment);
  auto marks = find_marks(files, file, layout, traces, own_scale.has_value());
  if (!marks) return failure(marks);
  info->marks = std::move(*marks);

  ReadTraces read = trace_reader(files, file, layout);
  read = own_scale ? with_own_scale(std::move(read), *info, *own_scale) : without_tags(std::move(read), layout.samples);
  return Channel(std::move(*info), std::move(read));
}

/// A later channel's own header, or the first where a unit left it blank.
Result<ByteView> channel_header(ByteView headers, int channel) {
  const ByteView first = headers.first(dzt::header_bytes);
  const ByteView own = headers.subspan(channel * dzt::header_bytes, dzt::header_bytes);
  if (dzt::samples.in(own) == 0) return first;
  if (dzt::samples.in(own) != dzt::samples.in(first) || dzt::bits.in(own) != dzt::bits.in(first)) {
    return failure(ErrorKind::unsupported,
                   "its channels differ in samples or bits, or the header's count of channels is wrong. "
                   "Export each channel as a file of its own.");
  }
  return own;
}

}  // namespace

Result<Recording> open_dzt(const FileReader& files, const FileGroup& group) {
  const auto first_header = read_header(files, group.main, 0, dzt::header_bytes);
  if (!first_header) return failure(first_header);
  auto layout = trace_layout(*first_header);
  if (!layout) return failure(layout);
  const auto headers = read_header(files, group.main, 0, layout->interleaved * dzt::header_bytes);
  if (!headers) return failure(headers);

  Recording recording;
  const auto traces = count_traces(group.main, *layout, recording.warnings);
  if (!traces) return failure(traces);
  const double traces_per_metre = as_typed(dzt::traces_per_metre.in(*first_header));
  const double trace_spacing_m = traces_per_metre > 0 ? 1 / traces_per_metre : 0;
  for (int index = 0; index < layout->interleaved; ++index) {
    auto channel = channel_header(*headers, index).and_then([&](ByteView header) {
      return open_channel(files, group.main, header, *layout, *traces, trace_spacing_m);
    });
    if (!channel) return failure(channel);
    recording.channels.push_back(std::move(*channel));
    layout->offset += layout->record_bytes();
  }
  if (const FileRef* const dzx = sidecar_of(group, "dzx")) read_dzx_marks(recording, files, *dzx);
  read_fixes(recording, files, sidecar_of(group, "dzg"), parse_dzg);
  return recording;
}

}  // namespace rootecho::formats
