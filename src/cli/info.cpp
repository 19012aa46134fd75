#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "project/json.hpp"
#include "project/pending.hpp"
#include "project/requests/files.hpp"

namespace rootecho::cli {
namespace {

std::vector<std::string> paths;
bool wants_json = false;

std::optional<double> time_window_ns(const ChannelInfo& channel) {
  return channel.axes.timed ? std::optional(channel.samples * channel.axes.sample_interval_ns) : std::nullopt;
}

/// Satellite fixes give a line in time mode its length, but no one spacing.
std::optional<double> trace_spacing_m(const ChannelInfo& channel) {
  return channel.distance_source == DistanceSource::gps ? std::nullopt : channel.axes.trace_spacing_m;
}

std::optional<double> length_m(const ChannelInfo& channel) { return channel.axes.position_m(channel.traces - 1); }

Json channel_json(const ChannelInfo& channel) {
  const bool timed = channel.axes.timed;
  return {{"samples", channel.samples},
          {"traces", channel.traces},
          {"time_window_ns", as_json(time_window_ns(channel))},
          {"sample_interval_ns", timed ? Json(channel.axes.sample_interval_ns) : Json()},
          {"trace_spacing_m", as_json(trace_spacing_m(channel))},
          {"length_m", as_json(length_m(channel))},
          {"distance_source", as_json(channel.distance_source)},
          {"antenna", channel.antenna_name},
          {"antenna_separation_m", as_json(channel.antenna.separation_m)},
          {"header_permittivity", as_json(channel.header_permittivity)},
          {"acquisition", as_json(channel.acquisition)},
          {"marks", channel.marks},
          {"fixes", as_json(channel.fixes)}};
}

Json file_json(const FileGroup& files, const RecordingInfo& recording) {
  Json channels = Json::array(), sidecars = Json::array();
  for (const ChannelInfo& channel : recording.channels) channels.push_back(channel_json(channel));
  for (const FileRef& sidecar : files.sidecars) sidecars.push_back(sidecar.path);
  return {{"file", files.main.path},
          {"format", recording.format},
          {"sidecars", std::move(sidecars)},
          {"channels", std::move(channels)},
          {"warnings", recording.warnings}};
}

std::string distance_text(const ChannelInfo& channel) {
  if (!length_m(channel)) return "none; give --trace-spacing, --mark-spacing or --line-length";
  return text("{:.4g} m, {:.4g} m a trace ({})", *length_m(channel), *channel.axes.trace_spacing_m,
              magic_enum::enum_name(channel.distance_source));
}

std::string channel_text(const ChannelInfo& channel) {
  std::string lines;
  const auto add = [&](std::string_view name, const auto& value) { lines += text("    {:<20}{}\n", name, value); };
  if (const auto window_ns = time_window_ns(channel)) add("time window", text("{:g} ns", *window_ns));
  add("distance", distance_text(channel));
  if (!channel.antenna_name.empty()) add("antenna", channel.antenna_name);
  if (channel.antenna.separation_m) add("antenna separation", text("{:.4g} m", *channel.antenna.separation_m));
  if (channel.header_permittivity)
    add("permittivity", text("{:g}, as typed on the radar", *channel.header_permittivity));
  if (!channel.marks.empty()) add("marks", channel.marks.size());
  if (!channel.fixes.empty()) add("satellite fixes", channel.fixes.size());
  return lines;
}

std::string file_text(const FileGroup& files, const RecordingInfo& recording) {
  std::string lines = text("{}: {}\n", files.main.path, recording.format);
  for (const FileRef& sidecar : files.sidecars) lines += text("  with {}\n", file_name(sidecar.path));
  for (std::size_t index = 0; index < recording.channels.size(); ++index) {
    const ChannelInfo& channel = recording.channels[index];
    lines += text("  channel {}: {} traces of {} samples\n{}", index, channel.traces, channel.samples,
                  channel_text(channel));
  }
  for (const std::string& warning : recording.warnings) lines += text("  warning: {}\n", warning);
  return lines;
}

Task<Result<void>> info(Console& console, const Overrides& overrides) {
  const std::vector<FileGroup> groups = co_await radar_files(console, paths);
  Json described = Json::array();
  for (const FileGroup& files : groups) {
    const auto recording =
        co_await ask(console.engine(), DescribeFile{files, overrides.settings}, {Urgency::interactive});
    if (!recording) {
      console.refuse(recording.error());
    } else if (wants_json) {
      described.push_back(file_json(files, *recording));
    } else {
      console.print(file_text(files, *recording));
    }
  }
  const bool one_file_asked = paths.size() == 1 && groups.size() == 1;
  if (!described.empty()) console.print(json_text(one_file_asked ? described.front() : described, 2) + '\n');
  co_return {};
}

const Registered<Command> command{{
    .name = "info",
    .summary = "Say what radar files hold",
    .arguments = {{"FILE", &paths, "Radar files, pictures, folders or zips", true},
                  {"--json", &wants_json, "As a JSON object; for several files, a list of them"}},
    .accepts = Accepts::settings,
    .run = info,
}};

}  // namespace
}  // namespace rootecho::cli
