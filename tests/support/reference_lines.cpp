#include "support/reference_lines.hpp"

#include <cstring>

#include <magic_enum/magic_enum.hpp>

#include "radargram/statistics.hpp"
#include "support/data_paths.hpp"
#include "support/test_files.hpp"

namespace rootecho::testing {
namespace {

std::filesystem::path in_folder(const std::string& file) { return source_path("tests/data/simulated/" + file); }

template <class Value>
Value value_at(const Bytes& bytes, std::size_t offset) {
  Value value;
  std::memcpy(&value, bytes.data() + offset, sizeof value);
  return value;
}

/// The even-soil lines hold one channel of 16-bit samples. Reading them here keeps the check apart from our own reader.
Radargram read_samples(const std::string& file) {
  constexpr std::size_t header_bytes = 1024, samples_at = 4, window_at = 26, bookkeeping_samples = 2;
  const FileRef source = disk_file(in_folder(file));
  const Bytes bytes = TestFiles().read_all(source, source.size).value();
  const int samples = value_at<std::uint16_t>(bytes, samples_at);
  Radargram radargram = Radargram::zeros(static_cast<int>(bytes.size() - header_bytes) / 2 / samples, samples,
                                         {.sample_interval_ns = value_at<float>(bytes, window_at) / double(samples)});
  for (std::size_t index = 0; index < radargram.values.size(); ++index) {
    if (index % samples < bookkeeping_samples) continue;
    radargram.values[index] = static_cast<float>(value_at<std::uint16_t>(bytes, header_bytes + 2 * index) - 0x8000);
  }
  return radargram;
}

std::vector<SceneTarget> targets_in(const std::string& file) {
  const Table truth = plain_table(in_folder("truth.csv"));
  std::vector<SceneTarget> targets;
  for (std::size_t row = 0; row < truth.rows.size(); ++row) {
    if (truth.cell(row, "file") != file) continue;
    targets.push_back({.material = magic_enum::enum_cast<Substance>(truth.cell(row, "material")).value_or(Substance{}),
                       .position_m = truth.number(row, "position_m").value(),
                       .depth_m = truth.number(row, "depth_m").value(),
                       .radius_m = truth.number(row, "radius_m").value(),
                       .permittivity = truth.optional_number(row, "permittivity").value(),
                       .conductivity_s_per_m = truth.optional_number(row, "conductivity_s_per_m").value()});
  }
  return targets;
}

void remove_mean_trace(Radargram& radargram) {
  for (int sample = 0; sample < radargram.samples; ++sample) {
    double sum = 0;
    for (int trace = 0; trace < radargram.traces; ++trace) sum += radargram.at(trace, sample);
    const auto mean = static_cast<float>(sum / radargram.traces);
    for (int trace = 0; trace < radargram.traces; ++trace) radargram.at(trace, sample) -= mean;
  }
}

}  // namespace

ReferenceLine reference_line(const std::string& name) {
  const std::string file = name + ".DZT";
  const Table scenes = plain_table(in_folder("scenes.csv"));
  std::size_t row = 0;
  while (scenes.rows.at(row).front() != file) ++row;
  const auto number = [&](std::string_view column) { return scenes.number(row, column).value(); };

  Radargram radargram = read_samples(file);
  Scene scene{.name = name,
              .soil = {.permittivity = number("soil_permittivity"),
                       .conductivity_s_per_m = number("soil_conductivity_s_per_m")},
              .targets = targets_in(file),
              .antenna = {.frequency_mhz = number("frequency_mhz"), .separation_m = number("antenna_separation_m")},
              .line = {number("length_m"), number("trace_spacing_m"), radargram.time_window_ns(), radargram.samples}};
  return {std::move(scene), std::move(radargram), number("cell_m")};
}

double echo_correlation(Radargram first, Radargram second) {
  remove_mean_trace(first);
  remove_mean_trace(second);
  return correlation(first.values, second.values);
}

}  // namespace rootecho::testing
