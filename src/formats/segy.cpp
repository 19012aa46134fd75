#include <algorithm>
#include <cmath>

#include "formats/fixes.hpp"
#include "formats/limits.hpp"
#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "formats/segy_header.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"
#include "radargram/units.hpp"

namespace rootecho::formats {
namespace {

/// Format codes are small numbers, so the byte that holds one tells the order.
std::endian byte_order(ByteView header) {
  return header[segy::format_code.offset] == 0 ? std::endian::big : std::endian::little;
}

Result<SampleType> sample_type(int format_code) {
  switch (format_code) {
    case 1:
      return SampleType::ibm_float32;
    case 2:
      return SampleType::int32;
    case 3:
      return SampleType::int16;
    case segy::ieee_float_code:
      return SampleType::float32;
    case 8:
      return SampleType::int8;
    default:
      return failure(
          ErrorKind::unsupported,
          text("its sample format code is {}; 1, 2, 3, 5 and 8 are read. Export it with IEEE floats.", format_code));
  }
}

std::uint64_t first_trace_offset(ByteView header) {
  // Before revision 1 the count had no meaning. Little-endian writers may swap the revision's two bytes.
  const bool revised = Field<std::uint16_t>{segy::revision.offset}.in(header) != 0;
  const int blocks = revised ? std::max<int>(0, segy::extra_text_blocks.in(header, byte_order(header))) : 0;
  return segy::header_bytes + blocks * segy::text_bytes;
}

Result<TraceLayout> trace_layout(const FileRef& file, ByteView header, ByteView first_trace) {
  const std::endian order = byte_order(header);
  const auto type = sample_type(segy::format_code.in(header, order));
  if (!type) return failure(type);
  TraceLayout layout{first_trace_offset(header), segy::trace::header_bytes, segy::trace::samples.in(first_trace, order),
                     *type, order};
  // Where the file's header and the trace's disagree, the trace's must also fit the file's size.
  const int stated = segy::samples.in(header, order);
  const bool fits = layout.samples > 0 && (file.size - layout.offset) % layout.record_bytes() == 0;
  if (stated > 0 && !fits) layout.samples = stated;
  return checked_samples(layout.samples).transform([&](int) { return layout; });
}

double interval_ns(ByteView header, ByteView first_trace) {
  const std::endian order = byte_order(header);
  const double exact_ps = segy::revision.in(header) == 2 ? segy::exact_interval_ps.in(header, order) : 0;
  const int whole_ps = segy::interval_ps.in(header, order);
  if (exact_ps > 0) return exact_ps / segy::ps_per_ns;
  return (whole_ps > 0 ? whole_ps : segy::trace::interval_ps.in(first_trace, order)) / segy::ps_per_ns;
}

KeyValues text_cards(ByteView header) {
  std::string lines;
  for (std::size_t card = 0; card < segy::text_bytes; card += segy::card_width) {
    lines += TextField{card + segy::card_number_width, segy::card_width - segy::card_number_width}.in(header);
    lines += '\n';
  }
  return {"", lines, '='};
}

/// What the trace headers say of place: lengths along the line in the file's unit, or fixes.
struct Track {
  std::vector<double> lengths;
  /// The step between two coordinates that the file can tell apart.
  double resolution = 0;
  std::vector<Fix> fixes;
  double last_x = 0, last_y = 0;

  void add(int trace, ByteView record, std::endian order) {
    // Whole metres are too coarse for radar, and are mostly trace numbers.
    const int scalar = segy::trace::coordinate_scalar.in(record, order);
    if (scalar >= 0) return;
    resolution = -1.0 / scalar;
    const double x = segy::trace::source_x.in(record, order) * resolution;
    const double y = segy::trace::source_y.in(record, order) * resolution;
    const int unit = segy::trace::coordinate_unit.in(record, order);
    if (unit == segy::trace::arc_seconds_code || unit == segy::trace::degrees_code) {
      const double per_degree = unit == segy::trace::arc_seconds_code ? 3600 : 1;
      const Fix fix{static_cast<double>(trace), y / per_degree, x / per_degree};
      if (is_on_earth(fix)) fixes.push_back(fix);
    } else if (unit == segy::trace::length_code || unit == 0) {
      lengths.push_back(lengths.empty() ? 0 : lengths.back() + std::hypot(x - last_x, y - last_y));
      last_x = x;
      last_y = y;
    }
  }
};

Result<Track> read_track(const FileReader& files, const FileRef& file, const TraceLayout& layout, int traces) {
  Track track;
  int first_samples = 0;
  bool one_length = true;
  const auto visited = visit_records(files, file, layout, 0, traces, [&](int trace, ByteView record) {
    const int samples = segy::trace::samples.in(record, layout.order);
    if (trace == 0) first_samples = samples;
    one_length &= samples == first_samples || samples == 0;
    track.add(trace, record, layout.order);
  });
  if (!visited) return failure(visited);
  if (!one_length) {
    return failure(
        ErrorKind::unsupported,
        "its traces differ in length, or its header is wrong about them. Export it with traces of one length.");
  }
  return track;
}

void use_lengths(ChannelInfo& info, Track& track, double unit_m) {
  if (info.traces < 2 || std::ssize(track.lengths) != info.traces) return;
  constexpr double widest_spacing_m = 20;
  const double step = track.lengths.back() / (info.traces - 1);
  if (step * unit_m < limits::smallest_spacing_m || step * unit_m > widest_spacing_m) return;
  info.axes.trace_spacing_m = step * unit_m;
  info.distance_source = DistanceSource::wheel;
  bool even = true;
  for (int trace = 0; trace < info.traces; ++trace) {
    even &= std::abs(track.lengths[trace] - trace * step) <= 2 * track.resolution;
    track.lengths[trace] *= unit_m;
  }
  if (!even) info.axes.positions_m = std::move(track.lengths);
}

}  // namespace

Result<Recording> open_segy(const FileReader& files, const FileGroup& group) {
  const auto header = read_header(files, group.main, 0, segy::header_bytes);
  if (!header) return failure(header);
  const auto first_trace = read_header(files, group.main, first_trace_offset(*header), segy::trace::header_bytes);
  if (!first_trace) return failure(first_trace);
  const auto layout = trace_layout(group.main, *header, *first_trace);
  if (!layout) return failure(layout);

  Recording recording;
  const auto traces = count_traces(group.main, *layout, recording.warnings);
  if (!traces) return failure(traces);
  const KeyValues cards = text_cards(*header);
  auto info = channel_info(*traces, layout->samples, layout->samples * interval_ns(*header, *first_trace),
                           parse_number(cards.words(segy::spacing_key)).value_or(0));
  if (!info) return failure(info);
  info->antenna_name = printable(cards.words(segy::antenna_key));
  info->antenna.separation_m = given_separation_m(parse_number(cards.words(segy::separation_key)).value_or(0));

  auto track = read_track(files, group.main, *layout, *traces);
  if (!track) return failure(track);
  const bool in_feet = segy::length_unit.in(*header, layout->order) == segy::feet_code;
  if (!info->axes.trace_spacing_m) use_lengths(*info, *track, in_feet ? metres_per_foot : 1);
  recording.channels.emplace_back(std::move(*info), trace_reader(files, group.main, *layout));
  set_fixes(recording, std::move(track->fixes));
  return recording;
}

}  // namespace rootecho::formats
