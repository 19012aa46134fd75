#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "radargram/error.hpp"
#include "radargram/radargram.hpp"

namespace rootecho {

/// A satellite fix in WGS 84.
struct Fix {
  double trace = 0;
  double latitude_deg = 0;
  double longitude_deg = 0;
  std::optional<double> height_m;
};

enum class Acquisition { profile, gather, picture };
enum class DistanceSource { none, wheel, marks, gps, typed };

/// What a file says about one channel.
struct ChannelInfo {
  int traces = 0;
  int samples = 0;
  Axes axes;
  DistanceSource distance_source = DistanceSource::none;
  std::string antenna_name;
  Antenna antenna;
  /// As the operator typed it: only a hint.
  std::optional<double> header_permittivity;
  std::vector<int> marks;
  std::vector<Fix> fixes;
  /// Height of the ground at every trace, or empty.
  std::vector<float> elevations_m;
  Acquisition acquisition = Acquisition::profile;
};

struct RecordingInfo {
  std::string format;
  std::vector<ChannelInfo> channels;
  std::vector<std::string> warnings;
};

/// One channel's traces, read on demand so that a line need not fit in memory.
class TraceSource {
 public:
  virtual ~TraceSource() = default;
  [[nodiscard]] virtual const ChannelInfo& info() const = 0;
  /// Fills `values`, a whole number of traces, from trace `first` on. Every value is finite.
  [[nodiscard]] virtual Result<void> read(int first, std::span<float> values) const = 0;
};

/// Traces first to first + count - 1, with axes that say where they lie.
[[nodiscard]] Result<Radargram> read_stretch(const TraceSource& source, int first, int count);

/// A radargram in memory as a source: a simulated line, or a decoded picture.
class StoredTraces final : public TraceSource {
 public:
  explicit StoredTraces(Radargram radargram, Acquisition acquisition = Acquisition::profile);
  [[nodiscard]] const ChannelInfo& info() const override { return info_; }
  [[nodiscard]] Result<void> read(int first, std::span<float> values) const override;

 private:
  ChannelInfo info_;
  std::vector<float> values_;
};

}  // namespace rootecho
