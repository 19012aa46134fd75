#include <algorithm>
#include <cmath>

#include "formats/fixes.hpp"
#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"
#include "radargram/units.hpp"

namespace rootecho::formats {
namespace {

/// The header before each trace.
namespace trace_header {
constexpr int bytes = 128;
/// Conquest files keep something else here, which reads as nearly 0.
constexpr Field<float> samples{8};
constexpr Field<float> elevation{12};
constexpr Field<float> bytes_per_sample{20};
constexpr Field<double> longitude_deg{32};
constexpr Field<double> latitude_deg{40};
constexpr Field<double> height_m{48};
/// "F1", "F2" and so on where the operator set a mark. Some units repeat it in every later trace.
constexpr TextField comment{100, 28};
}  // namespace trace_header

/// 0 for a unit that is not known, so that no metres are invented.
double metres_per_unit(const KeyValues& header, std::vector<std::string>& warnings) {
  const std::string unit = lower_case(header.words("POSITION UNITS"));
  if (unit.empty() || unit == "m" || unit.starts_with("met")) return 1;
  if (unit == "ft" || unit == "feet" || unit == "foot") return metres_per_foot;
  if (unit == "in" || unit.starts_with("inch")) return metres_per_inch;
  if (unit == "cm") return 0.01;
  if (unit == "mm") return 0.001;
  warnings.push_back(
      text("The header's POSITION UNITS are \"{}\", not m, cm, mm, ft or in; its distances were not used.",
           printable(unit)));
  return 0;
}

Result<TraceLayout> trace_layout(const FileReader& files, const FileRef& file, const KeyValues& header) {
  const auto samples = header.required_number("NUMBER OF PTS/TRC").and_then(checked_samples);
  if (!samples) return failure(samples);
  const auto first = read_header(files, file, 0, trace_header::bytes);
  if (!first) return failure(first);
  if (const double own = trace_header::samples.in(*first); checked_samples(own) && own != *samples) {
    return failure(
        ErrorKind::unreadable,
        text("its traces say {:g} samples, but its HD file says {}. Is that the HD of this line?", own, *samples));
  }
  TraceLayout layout{.header_bytes = trace_header::bytes, .samples = *samples, .type = SampleType::float32};
  const float sample_bytes = trace_header::bytes_per_sample.in(*first);
  const bool sized_for_floats =
      parse_number(header.words("NUMBER OF TRACES")).value_or(0) * layout.record_bytes() == file.size;
  if (sample_bytes == 2 || (sample_bytes != 4 && !sized_for_floats)) layout.type = SampleType::int16;
  return layout;
}

bool is_gather(const KeyValues& header) {
  const std::string mode = lower_case(header.words("SURVEY MODE"));
  return mode.contains("cmp") || mode.contains("warr") || mode.contains("transillumination");
}

/// Takes marks and typed elevations into `info`, and gives the fixes that software added after the survey.
Result<std::vector<Fix>> read_trace_headers(const FileReader& files, const FileRef& file, const TraceLayout& layout,
                                            double unit_m, ChannelInfo& info) {
  std::vector<Fix> fixes;
  std::string last_comment;
  const auto visited = visit_records(files, file, layout, 0, info.traces, [&](int trace, ByteView record) {
    const std::string_view comment = trace_header::comment.in(record);
    if (comment.starts_with('F') && parse_number(comment.substr(1)) && comment != last_comment)
      info.marks.push_back(trace);
    last_comment = comment;
    info.elevations_m.push_back(ground_height_m(trace_header::elevation.in(record)*unit_m).value_or(0));
    const Fix fix{static_cast<double>(trace), trace_header::latitude_deg.in(record),
                  trace_header::longitude_deg.in(record), ground_height_m(trace_header::height_m.in(record))};
    if (is_on_earth(fix)) fixes.push_back(fix);
  });
  if (!visited) return failure(visited);
  // Beside fixes, the elevations are copies of their heights, some in feet and some in metres.
  if (!fixes.empty() || std::ranges::all_of(info.elevations_m, [](float height_m) { return height_m == 0; })) {
    info.elevations_m = std::vector<float>();
  }
  return fixes;
}

}  // namespace

Result<Recording> open_dt1(const FileReader& files, const FileGroup& group) {
  const auto header = read_header_file(files, group, "hd", '=');
  if (!header) return failure(header);
  const auto layout = trace_layout(files, group.main, *header);
  if (!layout) return failure(layout);
  const auto window_ns = header->required_number("TOTAL TIME WINDOW");
  if (!window_ns) return failure(window_ns);

  Recording recording;
  const auto number = [&](std::string_view key) { return header->number(key, recording.warnings); };
  const auto traces = count_traces(group.main, *layout, recording.warnings);
  if (!traces) return failure(traces);
  compare_trace_counts(number("NUMBER OF TRACES"), *traces, recording.warnings);
  const double unit_m = metres_per_unit(*header, recording.warnings);
  auto info =
      channel_info(*traces, layout->samples, *window_ns, std::abs(number("STEP SIZE USED").value_or(0)) * unit_m);
  if (!info) return failure(info);
  if (const auto nominal_mhz = number("NOMINAL FREQUENCY")) info->antenna_name = text("{:g} MHz", *nominal_mhz);
  info->antenna.separation_m = given_separation_m(number("ANTENNA SEPARATION").value_or(0) * unit_m);
  if (is_gather(*header)) mark_as_gather(*info, recording.warnings);

  auto fixes = read_trace_headers(files, group.main, *layout, unit_m, *info);
  if (!fixes) return failure(fixes);
  recording.channels.emplace_back(std::move(*info), trace_reader(files, group.main, *layout));
  const auto lacks_fixes = [&] { return recording.channels.front().info().fixes.empty(); };
  read_fixes(recording, files, sidecar_of(group, "gp2"), parse_gp2);
  if (lacks_fixes()) read_fixes(recording, files, sidecar_of(group, "gps"), parse_gps);
  if (lacks_fixes()) set_fixes(recording, std::move(*fixes));
  return recording;
}

}  // namespace rootecho::formats
