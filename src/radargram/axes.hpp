#pragma once

#include <optional>
#include <vector>

namespace rootecho {

/// A place in the file's own grid, counted from 0, whatever processing did.
struct GridPoint {
  double trace = 0;
  double sample = 0;
};

/// What the rows and columns of a radargram mean, and where they came from in the file.
struct Axes {
  double sample_interval_ns = 1;
  /// Time of row 0 after time zero; negative when the record starts earlier, 0 until time zero is picked.
  double start_ns = 0;
  /// False for a picture whose time window nobody gave: the interval is then nominal, and no time is reported.
  bool timed = true;

  /// The mean spacing. Empty when nothing gives a distance.
  std::optional<double> trace_spacing_m;
  /// Position of column 0 from the file's first trace.
  double start_m = 0;
  /// Position of every column where they are uneven (marks, GPS); otherwise empty.
  std::vector<double> positions_m;

  /// Column c and row r lie at file trace origin.trace + c step.trace, and likewise for samples.
  GridPoint origin;
  GridPoint step{1, 1};
  /// The file trace of every column where that is not linear (after resampling); otherwise empty.
  std::vector<double> file_traces;

  [[nodiscard]] double time_ns(double row) const { return start_ns + row * sample_interval_ns; }
  [[nodiscard]] double row_at(double two_way_ns) const { return (two_way_ns - start_ns) / sample_interval_ns; }
  [[nodiscard]] std::optional<double> position_m(double column) const;
  [[nodiscard]] std::optional<double> column_at(double along_m) const;

  [[nodiscard]] GridPoint in_file(double column, double row) const;
  [[nodiscard]] double column_of(double file_trace) const;
  [[nodiscard]] double row_of(double file_sample) const { return (file_sample - origin.sample) / step.sample; }
};

}  // namespace rootecho
