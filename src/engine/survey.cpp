#include "project/requests/survey.hpp"

#include "engine/engine.hpp"
#include "engine/lines.hpp"
#include "engine/recordings.hpp"
#include "process/migration.hpp"
#include "project/requests/bars.hpp"
#include "survey/bars.hpp"
#include "survey/layout_table.hpp"
#include "survey/mapping.hpp"
#include "survey/slices.hpp"

namespace rootecho::engine {
namespace {

Result<Layout> read_layout(Engine& engine, const ReadLayout& request) {
  return engine.host().read_table(request.file).and_then(survey::read_layout);
}

Result<TreeMap> map_tree(Engine& engine, const MapTree& request) {
  const auto timer = engine.timed("map");
  return survey::map_tree(request.tree, request.lines, {request.sought, request.register_lines});
}

Result<MeasureBars::Reply> measure_bars(Engine& /*engine*/, const MeasureBars& request) {
  return survey::layers_under_line(request.crossings);
}

Result<DepthProfile> slice_line(Engine& engine, const SliceLine& request) {
  constexpr int most_columns = 1024, least_stretch = 2048, widest_margin = 512;
  const auto source = open_channel(engine, request.line);
  if (!source) return failure(source);
  const ChannelInfo& info = (*source)->info();
  DepthProfile profile{request.id, (info.traces + most_columns - 1) / most_columns, request.slices};
  const int stretch = (least_stretch / profile.traces_per_column + 1) * profile.traces_per_column;
  const int margin = static_cast<int>(
      std::min<double>(widest_margin, process::aperture_traces(info.axes, info.samples, request.velocity_m_per_ns)));
  for (int first = 0; first < info.traces; first += stretch) {
    const int start = request.line.closed ? std::max(1 - info.traces, first - margin) : std::max(0, first - margin);
    const int end = std::min(info.traces, first + stretch);
    const auto prepared = prepared_line(engine, request.line, start, end + margin - start);
    if (!prepared) return failure(prepared);
    const auto timer = engine.timed("slice");
    survey::extend_profile(profile, (*prepared)->cleaned, first - start, end - start, request.velocity_m_per_ns,
                           request.slice_m);
  }
  return profile;
}

const std::array registered{handles(read_layout), handles(map_tree), handles(measure_bars), handles(slice_line)};

}  // namespace
}  // namespace rootecho::engine
