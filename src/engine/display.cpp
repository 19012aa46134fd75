#include "project/requests/display.hpp"

#include <cmath>

#include "engine/lines.hpp"
#include "formats/export.hpp"
#include "formats/recording.hpp"
#include "process/spectrum.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::engine {
namespace {

using process::Pipeline;

constexpr int traces_for_scale = 128;
constexpr double share_within_spread = 0.99;
constexpr std::int64_t most_tile_values = 1 << 25;
constexpr double faintest_power = 1e-10;

void choose_scale(std::vector<float> values, DescribeLine::Reply& reply) {
  reply.centre = static_cast<float>(median(values));
  for (float& value : values) value = std::abs(value - reply.centre);
  const float peak = std::ranges::max(values);
  const auto spread = static_cast<float>(quantile(std::move(values), share_within_spread));
  if (peak > 0) reply.spread = spread > 0 ? spread : peak;
}

Result<DescribeLine::Reply> describe_line(Engine& engine, const DescribeLine& request) {
  const auto found = processed_line(engine, request.line);
  if (!found) return failure(found);
  const Pipeline& line = **found;
  const ChannelInfo& info = line.traces->info();
  DescribeLine::Reply reply{.traces = info.traces,
                            .samples = info.samples,
                            .axes = info.axes,
                            .antenna = info.antenna,
                            .time_zero_ns = line.traits.time_zero_ns,
                            .steps = recipe_text(line.steps),
                            .warnings = line.warnings};
  auto sample = process::sample_traces(*line.traces, traces_for_scale);
  if (!sample) return failure(sample, request.line.files.main.path);
  choose_scale(std::move(sample->values), reply);
  return reply;
}

Result<ReadTile::Reply> read_tile(Engine& engine, const ReadTile& request) {
  const auto line = processed_line(engine, request.line);
  if (!line) return failure(line);
  const process::Stage& traces = *(*line)->traces;
  const ChannelInfo& info = traces.info();
  if (request.first < 0 || request.stride < 1) return failure(ErrorKind::internal, "a tile lies outside its line.");
  const int available = request.first < info.traces ? (info.traces - 1 - request.first) / request.stride + 1 : 0;
  const int count = std::clamp(request.count, 0, available);
  if (static_cast<std::int64_t>(count) * info.samples > most_tile_values) {
    return failure(ErrorKind::too_large, "a tile is too large; ask for fewer columns.");
  }
  std::vector<int> columns(count);
  for (int index = 0; index < count; ++index) columns[index] = request.first + index * request.stride;
  ReadTile::Reply tile{count, info.samples, std::vector<float>(columns.size() * info.samples)};
  const auto timer = engine.timed("process");
  if (const auto done = traces.gather(columns, tile.values); !done) return failure(done, request.line.files.main.path);
  return tile;
}

Result<LineSpectrum::Reply> line_spectrum(Engine& engine, const LineSpectrum& request) {
  const auto line = processed_line(engine, request.line);
  if (!line) return failure(line);
  const auto sample = process::sample_traces(*(*line)->traces, traces_for_scale);
  if (!sample) return failure(sample, request.line.files.main.path);
  const process::Spectrum spectrum = process::power_spectrum(*sample);
  const double peak = std::ranges::max(spectrum.power);
  LineSpectrum::Reply reply{.step_mhz = spectrum.step_mhz};
  for (const double power : spectrum.power) {
    reply.decibels.push_back(
        static_cast<float>(10 * std::log10(std::max(peak > 0 ? power / peak : 0, faintest_power))));
  }
  return reply;
}

Result<ExportLine::Reply> export_line(Engine& engine, const ExportLine& request) {
  if (const auto known = formats::check_export_extension(request.extension); !known) return failure(known);
  const auto whole_timer = engine.timed("export");
  const auto line = processed_line(engine, request.line);
  if (!line) return failure(line);
  const process::Stage& traces = *(*line)->traces;
  const formats::Channel timed(traces.info(), [&](int first, std::span<float> values) {
    const auto timer = engine.timed("process");
    return traces.read(first, values);
  });
  const auto plan = engine.cached<formats::ExportPlan>(
      to_wire(request.line, request.extension), [&] { return formats::plan_export(timed, request.extension); },
      [](const formats::ExportPlan& made) { return sizeof made; });
  if (!plan) return failure(plan, request.line.files.main.path);
  auto bytes = formats::export_part(timed, **plan, request.part);
  if (!bytes) return failure(bytes, request.line.files.main.path);
  return ExportLine::Reply{(*plan)->parts, std::move(*bytes), (*line)->warnings};
}

const auto describes_lines = handles(describe_line);
const auto reads_tiles = handles(read_tile);
const auto finds_spectra = handles(line_spectrum);
const auto exports_lines = handles(export_line);

}  // namespace
}  // namespace rootecho::engine
