#pragma once

#include <bit>
#include <cmath>
#include <functional>

#include "formats/bytes.hpp"
#include "formats/recording.hpp"

/// Reading the formats whose traces are records of one length, which is nearly all of them.
namespace rootecho::formats {

/// Unsigned samples have their zero halfway up their range.
enum class SampleType { uint8, uint16, int8, int16, int32, float32, ibm_float32 };

[[nodiscard]] int bytes_per_sample(SampleType type);

/// Where a channel's traces lie in a file.
struct TraceLayout {
  /// Of the first trace's record.
  std::uint64_t offset = 0;
  /// Bytes in a record before its samples.
  int header_bytes = 0;
  int samples = 0;
  SampleType type = SampleType::int16;
  std::endian order = std::endian::little;
  /// Channels whose records take turns.
  int interleaved = 1;

  [[nodiscard]] std::size_t record_bytes() const { return header_bytes + samples * bytes_per_sample(type); }
  [[nodiscard]] std::size_t stride_bytes() const { return record_bytes() * interleaved; }
};

/// The whole traces that the file's size allows, with a warning if a part of one is left over.
[[nodiscard]] Result<int> count_traces(const FileRef& file, const TraceLayout& layout,
                                       std::vector<std::string>& warnings);

/// Warns where a header's own count of traces is not what the file holds.
void compare_trace_counts(std::optional<double> stated, int found, std::vector<std::string>& warnings);

/// Calls `visit` with the record of each of `count` traces from `first`, reading a block at a time.
[[nodiscard]] Result<void> visit_records(const FileReader& files, const FileRef& file, const TraceLayout& layout,
                                         int first, int count,
                                         const std::function<void(int trace, ByteView record)>& visit);

/// 0 for a float that is not finite, or so large that its squares could not be summed.
[[nodiscard]] inline float usable_amplitude(float value) {
  constexpr float largest = 1e15F;
  return std::abs(value) <= largest ? value : 0;
}

void decode_samples(ByteView bytes, SampleType type, std::endian order, std::span<float> values);

[[nodiscard]] ReadTraces trace_reader(const FileReader& files, FileRef file, TraceLayout layout);

}  // namespace rootecho::formats
