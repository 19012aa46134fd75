#include "formats/export.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include <Eigen/Core>

#include "formats/limits.hpp"
#include "formats/writers.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

struct Writer {
  std::string_view extension;
  Result<Bytes> (*write)(const Part&);
  bool needs_amplitudes = false;
  bool is_radar_format = false;
  /// A picture's rows each cross the whole line.
  bool one_part = false;
};

constexpr std::array writers{
    Writer{.extension = "dzt", .write = write_dzt, .needs_amplitudes = true, .is_radar_format = true},
    Writer{.extension = "npy", .write = write_npy},
    Writer{.extension = "sgy", .write = write_segy, .is_radar_format = true},
    Writer{.extension = "segy", .write = write_segy, .is_radar_format = true},
    Writer{.extension = "csv", .write = write_csv},
    Writer{.extension = "png", .write = write_png, .needs_amplitudes = true, .one_part = true},
};

Result<const Writer*> writer_for(std::string_view extension) {
  const auto found = std::ranges::find(writers, extension, &Writer::extension);
  if (found != writers.end()) return &*found;
  return failure(ErrorKind::bad_setting, "end the output's name in .npy, .png, .dzt, .sgy or .csv.");
}

/// Refuses what could not be read back.
Result<void> check_radar_line(const ChannelInfo& info) {
  if (!info.axes.timed) {
    return failure(ErrorKind::bad_setting,
                   "a picture has no time axis. Give its time window to save it as a radar file.");
  }
  if (info.samples < limits::fewest_samples || info.samples > limits::samples) {
    return failure(ErrorKind::bad_setting, text("a radar file holds {} to {} samples a trace, and this line has {}.",
                                                limits::fewest_samples, limits::samples, info.samples));
  }
  return {};
}

Result<Amplitudes> measure_amplitudes(const TraceSource& line) {
  const ChannelInfo& info = line.info();
  constexpr std::int64_t values_sampled = 100'000;
  constexpr double share_within_spread = 0.99;
  // With no factor in common with the length of a trace, so that every row is sampled.
  std::size_t skip = static_cast<std::int64_t>(info.traces) * info.samples / values_sampled + 1;
  while (std::gcd(skip, info.samples) != 1) ++skip;

  Amplitudes amplitudes;
  std::vector<float> sampled;
  for (int first = 0; first < info.traces; first += traces_per_stretch(info)) {
    const auto stretch = read_stretch(line, first, std::min(traces_per_stretch(info), info.traces - first));
    if (!stretch) return failure(stretch);
    const Eigen::Map<const Eigen::ArrayXf> values(stretch->values.data(), std::ssize(stretch->values));
    amplitudes.peak = std::max(amplitudes.peak, values.abs().maxCoeff());
    amplitudes.whole_numbers = amplitudes.whole_numbers && (values == values.floor()).all();
    for (std::size_t index = 0; index < stretch->values.size(); index += skip)
      sampled.push_back(stretch->values[index]);
  }
  amplitudes.centre = median(sampled);
  for (float& value : sampled) value = std::abs(value - amplitudes.centre);
  const float spread = quantile(std::move(sampled), share_within_spread);
  amplitudes.spread = spread > 0 ? spread : std::max(amplitudes.peak, 1.0F);
  return amplitudes;
}

}  // namespace

int traces_per_stretch(const ChannelInfo& info) {
  constexpr int values_per_stretch = 1 << 20;
  return std::max(1, values_per_stretch / info.samples);
}

Result<void> check_export_extension(std::string_view extension) {
  return writer_for(extension).transform([](const Writer*) {});
}

Result<ExportPlan> plan_export(const TraceSource& line, std::string_view extension) {
  const auto writer = writer_for(extension);
  if (!writer) return failure(writer);
  const ChannelInfo& info = line.info();
  if (info.traces < 1 || info.samples < 1) return failure(ErrorKind::bad_setting, "the line holds nothing to write.");
  if (const auto fits = check_radar_line(info); (*writer)->is_radar_format && !fits) return failure(fits);
  ExportPlan plan{.extension = std::string(extension),
                  .traces_per_part = (*writer)->one_part ? info.traces : traces_per_stretch(info)};
  plan.parts = (info.traces + plan.traces_per_part - 1) / plan.traces_per_part;
  if ((*writer)->needs_amplitudes) {
    const auto amplitudes = measure_amplitudes(line);
    if (!amplitudes) return failure(amplitudes);
    plan.amplitudes = *amplitudes;
  }
  return plan;
}

Result<Bytes> export_part(const TraceSource& line, const ExportPlan& plan, int part) {
  const auto writer = writer_for(plan.extension);
  if (!writer) return failure(writer);
  if (part < 0 || part >= plan.parts) return failure(ErrorKind::internal, text("the file has no part {}.", part));
  const int first = part * plan.traces_per_part;
  return (*writer)->write({line, plan.amplitudes, first, std::min(plan.traces_per_part, line.info().traces - first)});
}

Result<Bytes> export_whole(const TraceSource& line, std::string_view extension) {
  const auto plan = plan_export(line, extension);
  if (!plan) return failure(plan);
  Bytes file;
  for (int part = 0; part < plan->parts; ++part) {
    const auto bytes = export_part(line, *plan, part);
    if (!bytes) return failure(bytes);
    file.insert(file.end(), bytes->begin(), bytes->end());
  }
  return file;
}

}  // namespace rootecho::formats
