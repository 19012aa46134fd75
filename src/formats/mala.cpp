// MALA's and ImpulseRadar's formats are alike: bare signed samples, a header of "KEY: value" lines, and a COR.
#include <cmath>

#include "formats/fixes.hpp"
#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// What the two makers write differently.
struct Dialect {
  SampleType type;
  std::string_view antenna_key;
  bool time_mode;
};

/// FREQUENCY is the rate of sampling in MHz, not the antenna's.
Result<double> time_window_ns(const KeyValues& header, int samples, std::vector<std::string>& warnings) {
  const double sampling_mhz = header.number("FREQUENCY", warnings).value_or(0);
  if (sampling_mhz <= 0) return header.required_number("TIMEWINDOW");
  constexpr double ns_per_us = 1000, tolerance = 0.02;
  const double window_ns = samples * ns_per_us / sampling_mhz;
  const auto stated_ns = header.number("TIMEWINDOW", warnings);
  if (stated_ns && std::abs(*stated_ns - window_ns) > tolerance * window_ns) {
    warnings.push_back(
        text("The header's TIMEWINDOW is {:g} ns, but its SAMPLES and FREQUENCY give {:g} ns, which is "
             "used. If the first is right, every time is {:.3g} times as long.",
             *stated_ns, window_ns, *stated_ns / window_ns));
  }
  return window_ns;
}

Result<Recording> open_bare_samples(const FileReader& files, const FileGroup& group, const KeyValues& header,
                                    const Dialect& dialect) {
  Recording recording;
  auto& warnings = recording.warnings;
  const auto samples = header.required_number("SAMPLES").and_then(checked_samples);
  if (!samples) return failure(samples);
  const auto window_ns = time_window_ns(header, *samples, warnings);
  if (!window_ns) return failure(window_ns);
  const TraceLayout layout{.samples = *samples, .type = dialect.type};
  const auto traces = count_traces(group.main, layout, warnings);
  if (!traces) return failure(traces);
  compare_trace_counts(header.number("LAST TRACE", warnings), *traces, warnings);

  const double spacing_m = dialect.time_mode ? 0 : std::abs(header.number("DISTANCE INTERVAL", warnings).value_or(0));
  auto info = channel_info(*traces, *samples, *window_ns, spacing_m);
  if (!info) return failure(info);
  info->antenna_name = printable(header.words(dialect.antenna_key));
  info->antenna.separation_m = given_separation_m(header.number("ANTENNA SEPARATION", warnings).value_or(0));
  recording.channels.emplace_back(std::move(*info), trace_reader(files, group.main, layout));
  read_fixes(recording, files, sidecar_of(group, "cor"), parse_cor);
  return recording;
}

}  // namespace

Result<Recording> open_mala(const FileReader& files, const FileGroup& group) {
  const auto header = read_header_file(files, group, "rad", ':');
  if (!header) return failure(header);
  const auto flag = [&](std::string_view key) { return parse_number(header->words(key)) == 1; };
  return open_bare_samples(files, group, *header,
                           {.type = extension_of(group.main.path) == "rd7" ? SampleType::int32 : SampleType::int16,
                            .antenna_key = "ANTENNAS",
                            .time_mode = flag("TIME FLAG") && !flag("DISTANCE FLAG")});
}

Result<Recording> open_impulse_radar(const FileReader& files, const FileGroup& group) {
  const auto header = read_header_file(files, group, "iprh", ':');
  if (!header) return failure(header);
  const auto bits = header->required_number("DATA VERSION");
  if (!bits) return failure(bits);
  if (*bits != 16 && *bits != 32) {
    return failure(ErrorKind::unsupported, text("its header's DATA VERSION is {:g}; only 16 and 32 are read.", *bits));
  }
  return open_bare_samples(files, group, *header,
                           {.type = *bits == 32 ? SampleType::int32 : SampleType::int16,
                            .antenna_key = "ANTENNA",
                            .time_mode = lower_case(header->words("TRIG SOURCE")) == "time"});
}

}  // namespace rootecho::formats
