// An IDS DT is records of one length, each starting with a code: some that describe the survey, then the traces.
#include <cmath>
#include <map>

#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

constexpr int code_bytes = 4;
constexpr char version_code = 'V', trace_code = 'R';
constexpr Field<std::uint16_t> record_length{4};
constexpr std::size_t number_width = 16;

/// Text fields keep leftovers of the record before, so they are read by width.
namespace scan_record {
constexpr Field<std::int32_t> traces{8};
constexpr std::size_t numbers = 48;
constexpr TextField time_window_s{numbers + 2 * number_width, number_width};
constexpr TextField trace_spacing_m{numbers + 6 * number_width, number_width};
constexpr std::size_t bytes = numbers + 7 * number_width;
}  // namespace scan_record

namespace antenna_record {
constexpr TextField x_m{code_bytes, number_width};
constexpr TextField y_m{code_bytes + number_width, number_width};
constexpr TextField frequency_mhz{code_bytes + 3 * number_width, 5};
}  // namespace antenna_record

struct HeaderRecords {
  std::size_t record_bytes = 0;
  int count = 0;
  Bytes scan, transmitter, receiver;
};

Result<HeaderRecords> read_header_records(const FileReader& files, const FileRef& file) {
  const auto start = read_header(files, file, 0, record_length.offset + sizeof(std::uint16_t));
  if (!start) return failure(start);
  HeaderRecords header{.record_bytes = record_length.in(*start)};
  if (start->front() != version_code || header.record_bytes < scan_record::bytes) {
    return failure(ErrorKind::unreadable,
                   "it does not start as an IDS DT does, so it is damaged or of another format.");
  }
  constexpr int most_records = 1000;
  for (; header.count < most_records; ++header.count) {
    auto record = read_header(files, file, header.count * header.record_bytes, header.record_bytes);
    if (!record) return failure(record);
    const std::string_view code = TextField{0, code_bytes}.in(*record);
    if (code.starts_with(trace_code)) break;
    if (code.starts_with('H')) header.scan = *record;
    if (code.starts_with("ATX")) header.transmitter = *record;
    if (code.starts_with("ARX")) header.receiver = *record;
  }
  if (header.count == most_records || header.scan.empty()) {
    return failure(ErrorKind::unreadable,
                   "it lacks the H record or the traces after it. Copy it from the radar again.");
  }
  return header;
}

double number_in(ByteView record, TextField field) { return parse_number(field.in(record)).value_or(0); }

void describe_antenna(const HeaderRecords& header, ChannelInfo& info) {
  if (header.transmitter.empty()) return;
  const double nominal_mhz = number_in(header.transmitter, antenna_record::frequency_mhz);
  if (nominal_mhz > 0) info.antenna_name = text("{:g} MHz", nominal_mhz);
  if (header.receiver.empty()) return;
  const auto apart_m = [&](TextField axis) {
    return number_in(header.transmitter, axis) - number_in(header.receiver, axis);
  };
  info.antenna.separation_m =
      given_separation_m(std::hypot(apart_m(antenna_record::x_m), apart_m(antenna_record::y_m)));
}

/// The records up to the first that is no trace.
Result<int> count_trace_records(const FileReader& files, const FileRef& file, const TraceLayout& layout,
                                std::vector<std::string>& warnings) {
  const auto records = count_traces(file, layout, warnings);
  if (!records) return failure(records);
  int traces = *records;
  const auto visited = visit_records(files, file, layout, 0, *records, [&](int index, ByteView record) {
    if (record.front() != trace_code) traces = std::min(traces, index);
  });
  if (!visited) return failure(visited);
  if (traces < *records) {
    warnings.push_back(
        text("A record that is no trace follows trace {}; the rest of the file was left out.", traces - 1));
  }
  return traces;
}

}  // namespace

Result<Recording> open_ids(const FileReader& files, const FileGroup& group) {
  const auto header = read_header_records(files, group.main);
  if (!header) return failure(header);
  const auto samples = checked_samples((header->record_bytes - code_bytes) / 2.0);
  if (!samples) return failure(samples);
  const TraceLayout layout{
      .offset = header->count * header->record_bytes, .header_bytes = code_bytes, .samples = *samples};

  Recording recording;
  const auto traces = count_trace_records(files, group.main, layout, recording.warnings);
  if (!traces) return failure(traces);
  compare_trace_counts(scan_record::traces.in(header->scan), *traces, recording.warnings);
  auto info = channel_info(*traces, *samples, number_in(header->scan, scan_record::time_window_s) * ns_per_s,
                           number_in(header->scan, scan_record::trace_spacing_m));
  if (!info) return failure(info);
  describe_antenna(*header, *info);
  recording.channels.emplace_back(std::move(*info), trace_reader(files, group.main, layout));
  return recording;
}

}  // namespace rootecho::formats
