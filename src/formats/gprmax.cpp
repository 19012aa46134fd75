#include <algorithm>
#include <cmath>
#include <memory>

#include <Eigen/Core>

#include "formats/limits.hpp"
#include "formats/readers.hpp"
#include "formats/samples.hpp"
#include "formats/sidecars.hpp"
#include "radargram/text.hpp"

namespace rootecho::formats {
namespace {

/// What the output does not store. Lengths are snapped to the model's cells, as gprMax does.
struct Geometry {
  /// Of the source: "x", "y" or "z".
  std::string polarisation = "z";
  double spacing_m = 0;
  double separation_m = 0;
  bool gather = false;
  std::string waveform;
};

/// Three numbers of a command, from its word `first` on.
std::optional<Eigen::Array3d> vector_of(std::string_view command, std::size_t first = 0) {
  const auto words = words_of(command);
  if (words.size() < first + 3) return std::nullopt;
  const auto x = parse_number(words[first]), y = parse_number(words[first + 1]), z = parse_number(words[first + 2]);
  return x && y && z ? std::optional(Eigen::Array3d(*x, *y, *z)) : std::nullopt;
}

/// "#waveform: ricker 1 1.5e9 name" is "Ricker 1500 MHz".
std::string waveform_name(std::string_view command) {
  constexpr double hz_per_mhz = 1e6;
  const auto words = words_of(command);
  const auto frequency_hz = words.size() > 2 ? parse_number(words[2]) : std::nullopt;
  if (!frequency_hz) return {};
  return printable(text("{} {:g} MHz", words[0] == "ricker" ? "Ricker" : words[0], *frequency_hz / hz_per_mhz));
}

Geometry geometry_of(const KeyValues& commands) {
  Geometry geometry{.waveform = waveform_name(commands.words("#waveform"))};
  const auto cell_m = vector_of(commands.words("#dx_dy_dz"));
  const auto snapped = [&](const Eigen::Array3d& length_m) -> Eigen::Vector3d {
    if (!cell_m || (*cell_m <= 0).any()) return length_m;
    // Halves round down.
    return (length_m / *cell_m - 0.5).ceil() * *cell_m;
  };
  const auto step_m = [&](std::string_view key) {
    return snapped(vector_of(commands.words(key)).value_or(Eigen::Array3d::Zero()));
  };
  const Eigen::Vector3d source_step_m = step_m("#src_steps"), receiver_step_m = step_m("#rx_steps");
  geometry.spacing_m = std::max(source_step_m.norm(), receiver_step_m.norm());
  geometry.gather = source_step_m != receiver_step_m;

  const auto receiver_m = vector_of(commands.words("#rx"));
  for (const std::string_view key : {"#transmission_line", "#voltage_source", "#hertzian_dipole"}) {
    const auto source_m = vector_of(commands.words(key), 1);
    if (!source_m) continue;
    geometry.polarisation = lower_case(words_of(commands.words(key)).front());
    if (receiver_m) geometry.separation_m = (snapped(*source_m) - snapped(*receiver_m)).norm();
  }
  return geometry;
}

Geometry read_geometry(const FileReader& files, const FileGroup& group, std::vector<std::string>& warnings) {
  Geometry geometry;
  if (const FileRef* const input = sidecar_of(group, "in")) {
    const auto content = read_text(files, *input, limits::position_file_bytes);
    if (content) geometry = geometry_of(KeyValues(input->path, *content, ':'));
  }
  if (geometry.spacing_m == 0) {
    warnings.emplace_back(
        "gprMax stores no trace spacing. Open the model's .in file with it, if that has #src_steps, or give the "
        "spacing.");
  }
  return geometry;
}

/// The field along the source, at the first receiver, shaped [sample, trace].
Result<Hdf5Array> read_field(const FileReader& files, const FileRef& file, const Geometry& geometry) {
  constexpr std::string_view signature = "\x89HDF\r\n\x1A\n";
  const auto start = read_header(files, file, 0, signature.size());
  if (!start || as_text(*start) != signature) {
    return failure(ErrorKind::unreadable, "it is not an HDF5 file, so it is not gprMax's output.");
  }
  auto field =
      files.read_hdf5(file, {"/rxs/rx1/E" + geometry.polarisation, "/rxs/rx1/Ez", "/rxs/rx1/Ey", "/rxs/rx1/Ex"},
                      limits::values_in_memory);
  if (field && field->shape.size() != 2) {
    return failure(
        ErrorKind::unsupported,
        "it holds one trace, not a line. Merge the run's output with gprMax's outputfiles_merge, and open that.");
  }
  return field;
}

double time_step_s(const Hdf5Array& field) {
  for (const auto& [name, values] : field.root_attributes) {
    if (name == "dt" && !values.empty()) return values.front();
  }
  return 0;
}

ReadTraces transposing_reader(std::vector<float> rows, int traces, std::size_t samples) {
  return [rows = std::make_shared<const std::vector<float>>(std::move(rows)), traces, samples](
             int first, std::span<float> values) {
    for (std::size_t column = 0; column < values.size() / samples; ++column) {
      for (std::size_t row = 0; row < samples; ++row) {
        values[column * samples + row] = usable_amplitude((*rows)[row * traces + first + column]);
      }
    }
    return Result<void>();
  };
}

}  // namespace

Result<Recording> open_gprmax(const FileReader& files, const FileGroup& group) {
  Recording recording;
  const Geometry geometry = read_geometry(files, group, recording.warnings);
  auto field = read_field(files, group.main, geometry);
  if (!field) return failure(field);
  const auto samples = checked_samples(field->shape[0]);
  if (!samples) return failure(samples);
  const auto traces = checked_traces(field->shape[1]);
  if (!traces) return failure(traces);
  if (field->values.size() != static_cast<std::uint64_t>(*samples) * *traces) {
    return failure(ErrorKind::unreadable, "its field is not an array of plain numbers, so it is not gprMax's output.");
  }
  auto info = channel_info(*traces, *samples, *samples * time_step_s(*field) * ns_per_s, geometry.spacing_m);
  if (!info) return failure(info);
  info->antenna_name = geometry.waveform;
  info->antenna.separation_m = given_separation_m(geometry.separation_m);
  if (geometry.gather) mark_as_gather(*info, recording.warnings);
  recording.decoded_bytes = std::span(field->values).size_bytes();
  recording.channels.emplace_back(std::move(*info), transposing_reader(std::move(field->values), *traces, *samples));
  return recording;
}

}  // namespace rootecho::formats
