#include "engine/recordings.hpp"

#include "formats/distance.hpp"
#include "formats/formats.hpp"
#include "project/requests/files.hpp"
#include "radargram/text.hpp"

namespace rootecho::engine {
namespace {

using formats::Recording;

std::size_t weigh(const Recording& recording) {
  std::size_t bytes = recording.decoded_bytes;
  for (const formats::Channel& channel : recording.channels) {
    const ChannelInfo& info = channel.info();
    bytes += sizeof channel + std::span(info.marks).size_bytes() + std::span(info.fixes).size_bytes() +
             std::span(info.elevations_m).size_bytes() + std::span(info.axes.positions_m).size_bytes();
  }
  return bytes;
}

/// Cached in two steps, so that changing a setting does not read the file again.
Result<std::shared_ptr<const Recording>> open_recording(Engine& engine, const FileGroup& files,
                                                        const Settings& settings) {
  const auto read_file = [&] { return formats::open_recording(engine.host(), files); };
  const auto apply_settings = [&] {
    return engine.cached<Recording>(to_wire(files), read_file, weigh).and_then([&](const auto& recording) {
      return formats::with_settings(*recording, settings);
    });
  };
  return engine.cached<Recording>(to_wire(files, settings), apply_settings, weigh);
}

Result<GroupFiles::Reply> group_files(Engine& /*engine*/, const GroupFiles& request) {
  return formats::group_files(request.files);
}

Result<RecordingInfo> describe_file(Engine& engine, const DescribeFile& request) {
  const auto timer = engine.timed("read");
  return open_recording(engine, request.files, request.settings).transform(&Recording::info);
}

const auto groups_files = handles(group_files);
const auto describes_files = handles(describe_file);

}  // namespace

Result<std::shared_ptr<const TraceSource>> open_channel(Engine& engine, const LineRef& line) {
  const auto recording = open_recording(engine, line.files, line.settings);
  if (!recording) return failure(recording);
  const auto& channels = (*recording)->channels;
  if (line.channel < 0 || line.channel >= std::ssize(channels)) {
    return failure(ErrorKind::bad_setting,
                   text("there is no channel {}: the file has {}, counted from 0.", line.channel, channels.size()),
                   line.files.main.path);
  }
  return std::shared_ptr<const TraceSource>(*recording, &channels[line.channel]);
}

}  // namespace rootecho::engine
