#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "radargram/recording.hpp"

namespace rootecho::formats {

inline constexpr double ns_per_s = 1e9;

using ReadTraces = std::function<Result<void>(int first, std::span<float> values)>;

/// One channel of an opened file. Its traces stay in the file, so the FileReader must outlive it.
class Channel final : public TraceSource {
 public:
  Channel(ChannelInfo info, ReadTraces read_traces) : info_(std::move(info)), read_traces_(std::move(read_traces)) {}

  [[nodiscard]] const ChannelInfo& info() const override { return info_; }
  [[nodiscard]] ChannelInfo& edit_info() { return info_; }
  [[nodiscard]] Result<void> read(int first, std::span<float> values) const override;

 private:
  ChannelInfo info_;
  ReadTraces read_traces_;
};

/// An opened file.
struct Recording {
  std::string format;
  std::vector<Channel> channels;
  std::vector<std::string> warnings;
  /// What the channels hold besides their ChannelInfo: nothing, unless the format is decoded whole.
  std::size_t decoded_bytes = 0;

  [[nodiscard]] RecordingInfo info() const;
};

/// For readers: the number as a count of samples a trace, unless it is past the limits.
[[nodiscard]] Result<int> checked_samples(double samples);
[[nodiscard]] Result<int> checked_traces(std::uint64_t traces);

/// For readers: axes from a header's values. A spacing that no wheel could give, such as 0, means time mode.
[[nodiscard]] Result<ChannelInfo> channel_info(int traces, int samples, double time_window_ns, double trace_spacing_m);

/// For readers: empty for 0 and 1, which mean that the operator typed none, and for what no ground could have.
[[nodiscard]] std::optional<double> given_permittivity(double permittivity);

/// For readers: empty for 0, which means that none was entered, and for what no antenna has.
[[nodiscard]] std::optional<double> given_separation_m(double separation_m);

/// For readers, when the header says that the antennas moved apart.
void mark_as_gather(ChannelInfo& info, std::vector<std::string>& warnings);

}  // namespace rootecho::formats
