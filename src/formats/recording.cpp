#include "formats/recording.hpp"

#include <cmath>

#include "formats/limits.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {

Result<void> Channel::read(int first, std::span<float> values) const {
  const std::size_t count = values.size() / info_.samples;
  if (first < 0 || values.size() % info_.samples != 0 || first + count > static_cast<std::size_t>(info_.traces)) {
    return failure(ErrorKind::internal,
                   text("{} traces from trace {} were asked of a line of {}.", count, first, info_.traces));
  }
  return read_traces_(first, values);
}

RecordingInfo Recording::info() const {
  RecordingInfo described{.format = format, .warnings = warnings};
  for (const Channel& channel : channels) described.channels.push_back(channel.info());
  return described;
}

Result<int> checked_samples(double samples) {
  if (samples > limits::samples) {
    return failure(ErrorKind::too_large,
                   text("a trace has {:g} samples, and the limit is {}.", samples, limits::samples));
  }
  if (samples < limits::fewest_samples || samples != std::floor(samples)) {
    return failure(ErrorKind::unreadable,
                   text("the header gives {:g} samples a trace, so it is damaged or of another format.", samples));
  }
  return static_cast<int>(samples);
}

Result<int> checked_traces(std::uint64_t traces) {
  if (traces == 0) {
    return failure(ErrorKind::unreadable, "the file holds no whole trace: it was cut short, or nothing was recorded.");
  }
  if (traces > limits::traces) {
    return failure(
        ErrorKind::too_large,
        text("the file has {} traces, and the limit is {}. Split it into shorter lines.", traces, limits::traces));
  }
  return static_cast<int>(traces);
}

Result<ChannelInfo> channel_info(int traces, int samples, double time_window_ns, double trace_spacing_m) {
  if (!(time_window_ns >= limits::shortest_window_ns && time_window_ns <= limits::longest_window_ns)) {
    return failure(
        ErrorKind::unreadable,
        text("the header gives a time window of {:g} ns, so it is damaged or of another format.", time_window_ns));
  }
  ChannelInfo info{.traces = traces, .samples = samples, .axes = {.sample_interval_ns = time_window_ns / samples}};
  if (trace_spacing_m >= limits::smallest_spacing_m && trace_spacing_m <= limits::largest_spacing_m) {
    info.axes.trace_spacing_m = trace_spacing_m;
    info.distance_source = DistanceSource::wheel;
  }
  return info;
}

std::optional<double> given_permittivity(double permittivity) {
  constexpr double highest = 100;
  return permittivity > 1 && permittivity <= highest ? std::optional(permittivity) : std::nullopt;
}

std::optional<double> given_separation_m(double separation_m) {
  constexpr double widest_m = 20;
  return separation_m > 0 && separation_m <= widest_m ? std::optional(separation_m) : std::nullopt;
}

void mark_as_gather(ChannelInfo& info, std::vector<std::string>& warnings) {
  info.acquisition = Acquisition::gather;
  warnings.emplace_back("This is a CMP or WARR gather, not a profile: its curves are layers, not buried objects.");
}

}  // namespace rootecho::formats
