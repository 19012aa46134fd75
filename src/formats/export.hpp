#pragma once

#include <string_view>

#include "radargram/files.hpp"
#include "radargram/recording.hpp"

/// Writing a line to a file, a part at a time, so that neither has to fit in memory.
/// For a radargram in memory: `export_whole(StoredTraces(radargram), "dzt")`.
namespace rootecho::formats {

struct Amplitudes {
  /// The largest magnitude.
  float peak = 0;
  bool whole_numbers = true;
  /// Amplitudes from centre - spread to centre + spread span a picture's greys.
  float centre = 0;
  float spread = 1;
};

/// What every part of a file must agree on. A plain value, to cache or to send.
struct ExportPlan {
  std::string extension;
  int parts = 0;
  int traces_per_part = 0;
  Amplitudes amplitudes;
};

/// An error unless the extension (lower case, no dot) is one of dzt, sgy, segy, npy, csv and png.
[[nodiscard]] Result<void> check_export_extension(std::string_view extension);

/// For DZT and PNG, this reads the line once to find its scale. The line's marks are counted in its own columns.
[[nodiscard]] Result<ExportPlan> plan_export(const TraceSource& line, std::string_view extension);

/// The file is parts 0 to plan.parts - 1, one after another.
[[nodiscard]] Result<Bytes> export_part(const TraceSource& line, const ExportPlan& plan, int part);

[[nodiscard]] Result<Bytes> export_whole(const TraceSource& line, std::string_view extension);

}  // namespace rootecho::formats
