#include "formats/samples.hpp"

#include <memory>
#include <utility>

#include "formats/limits.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// Large enough to hide the cost of a call to the host, small enough to stay in cache.
constexpr std::size_t block_bytes = limits::mebibyte;

/// A sign, a power of 16 biased by 64, and a fraction of 24 bits.
float from_ibm(std::uint32_t word) {
  constexpr int fraction_bits = 24, ibm_bias = 64, ieee_bias = 127;
  const int exponent = 4 * (static_cast<int>((word >> fraction_bits) & 0x7F) - ibm_bias) - fraction_bits;
  const auto biased = static_cast<std::uint32_t>(std::clamp(exponent + ieee_bias, 0, 2 * ieee_bias));
  const auto signed_power = std::bit_cast<float>((word & 0x8000'0000) | (biased << (fraction_bits - 1)));
  return usable_amplitude(signed_power * static_cast<float>(static_cast<std::int32_t>(word & 0xFF'FFFF)));
}

/// Plain loops, which the compiler turns into vector code.
template <class Word, class Convert>
void decode(ByteView bytes, std::endian order, std::span<float> values, Convert convert) {
  const auto word_at = [bytes](std::size_t index) { return Field<Word>{index * sizeof(Word)}.in(bytes); };
  if (order == std::endian::little) {
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = convert(word_at(index));
  } else {
    for (std::size_t index = 0; index < values.size(); ++index) values[index] = convert(std::byteswap(word_at(index)));
  }
}

}  // namespace

int bytes_per_sample(SampleType type) {
  if (type == SampleType::uint8 || type == SampleType::int8) return 1;
  return type == SampleType::uint16 || type == SampleType::int16 ? 2 : 4;
}

void decode_samples(ByteView bytes, SampleType type, std::endian order, std::span<float> values) {
  const auto as_float = [](int word) { return static_cast<float>(word); };
  switch (type) {
    case SampleType::uint8:
      return decode<std::uint8_t>(bytes, order, values, [](int word) { return static_cast<float>(word - 0x80); });
    case SampleType::uint16:
      return decode<std::uint16_t>(bytes, order, values, [](int word) { return static_cast<float>(word - 0x8000); });
    case SampleType::int8:
      return decode<std::int8_t>(bytes, order, values, as_float);
    case SampleType::int16:
      return decode<std::int16_t>(bytes, order, values, as_float);
    case SampleType::int32:
      return decode<std::int32_t>(bytes, order, values, as_float);
    case SampleType::float32:
      return decode<std::uint32_t>(bytes, order, values,
                                   [](std::uint32_t word) { return usable_amplitude(std::bit_cast<float>(word)); });
    case SampleType::ibm_float32:
      return decode<std::uint32_t>(bytes, order, values, [](std::uint32_t word) { return from_ibm(word); });
  }
}

Result<int> count_traces(const FileRef& file, const TraceLayout& layout, std::vector<std::string>& warnings) {
  const std::uint64_t data_bytes = file.size - std::min(file.size, layout.offset);
  const auto traces = checked_traces(data_bytes / layout.stride_bytes());
  if (traces && data_bytes % layout.stride_bytes() != 0) {
    warnings.push_back(text("The last trace is cut short and was left out; {} whole traces were read.", *traces));
  }
  return traces;
}

void compare_trace_counts(std::optional<double> stated, int found, std::vector<std::string>& warnings) {
  if (stated && *stated > 0 && *stated != found) {
    warnings.push_back(text("The header counts {:.0f} traces, but the file holds {}.", *stated, found));
  }
}

Result<void> visit_records(const FileReader& files, const FileRef& file, const TraceLayout& layout, int first,
                           int count, const std::function<void(int, ByteView)>& visit) {
  const std::size_t stride = layout.stride_bytes(), record = layout.record_bytes();
  const int per_block = std::max(1, std::min(count, static_cast<int>(block_bytes / stride)));
  const auto buffer = std::make_unique_for_overwrite<std::uint8_t[]>(per_block * stride);
  for (int start = first; start < first + count; start += per_block) {
    const int in_block = std::min(per_block, first + count - start);
    const std::span block(buffer.get(), (in_block - 1) * stride + record);
    const auto read = files.read(file, layout.offset + static_cast<std::uint64_t>(start) * stride, block);
    if (!read) return failure(read, file.path);
    for (int index = 0; index < in_block; ++index) visit(start + index, block.subspan(index * stride, record));
  }
  return {};
}

ReadTraces trace_reader(const FileReader& files, FileRef file, TraceLayout layout) {
  return [&files, file = std::move(file), layout](int first, std::span<float> values) {
    const std::size_t samples = layout.samples;
    return visit_records(files, file, layout, first, static_cast<int>(values.size() / samples),
                         [&](int trace, ByteView record) {
                           decode_samples(record.subspan(layout.header_bytes), layout.type, layout.order,
                                          values.subspan((trace - first) * samples, samples));
                         });
  };
}

}  // namespace rootecho::formats
