#pragma once

#include <cstdint>
#include <vector>

namespace rootecho {

/// Pictures of the electric field in the air and the soil, from the start of a record to its end.
struct WaveFilm {
  int frames = 0;
  int columns = 0;
  int rows = 0;
  /// Position along the line and depth (negative, as it is in the air) of the first pixel's centre.
  double left_m = 0;
  double top_m = 0;
  double pixel_m = 0;
  /// Each frame's time from the start of the record.
  std::vector<double> times_ns;
  /// Frame after frame, row after row. From -127 to 127 as the square root of the field, so that echoes show.
  std::vector<std::int8_t> pixels;
  /// What a perfect instrument records meanwhile, at the scene's samples.
  std::vector<float> trace;
};

}  // namespace rootecho
