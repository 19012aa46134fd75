#include "radargram/recording.hpp"

#include <algorithm>

namespace rootecho {
namespace {

std::vector<double> part_of(const std::vector<double>& per_trace, int first, int count) {
  if (per_trace.empty()) return {};
  return {per_trace.begin() + first, per_trace.begin() + first + count};
}

}  // namespace

Result<Radargram> read_stretch(const TraceSource& source, int first, int count) {
  const ChannelInfo& info = source.info();
  Axes axes = info.axes;
  axes.start_m = info.axes.position_m(first).value_or(0);
  axes.origin = info.axes.in_file(first, 0);
  axes.positions_m = part_of(info.axes.positions_m, first, count);
  axes.file_traces = part_of(info.axes.file_traces, first, count);
  Radargram stretch = Radargram::zeros(count, info.samples, std::move(axes), info.antenna);
  if (const auto read = source.read(first, stretch.values); !read) return failure(read);
  return stretch;
}

StoredTraces::StoredTraces(Radargram radargram, Acquisition acquisition)
    : info_{.traces = radargram.traces,
            .samples = radargram.samples,
            .axes = radargram.axes,
            .distance_source = radargram.axes.trace_spacing_m ? DistanceSource::wheel : DistanceSource::none,
            .antenna = radargram.antenna,
            .acquisition = acquisition},
      values_(std::move(radargram.values)) {}

Result<void> StoredTraces::read(int first, std::span<float> values) const {
  std::ranges::copy(std::span(values_).subspan(static_cast<std::size_t>(first) * info_.samples, values.size()),
                    values.begin());
  return {};
}

}  // namespace rootecho
