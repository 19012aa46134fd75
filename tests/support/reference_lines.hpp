#pragma once

#include <array>
#include <string>

#include "project/scene.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::testing {

/// A line of tests/data/simulated as gprMax computed it, and its scene rebuilt from the tables there.
struct ReferenceLine {
  Scene scene;
  Radargram radargram;
  double cell_m = 0;
};

/// The lines that the tables describe fully: even soil, no noise.
inline constexpr std::array even_soil_lines{"single-1", "single-2", "single-3",     "single-4",
                                            "single-5", "single-6", "three-depths", "crossing"};

[[nodiscard]] ReferenceLine reference_line(const std::string& name);

/// Pearson's correlation of two sets of traces, once each has lost its own mean trace and with it the direct wave.
[[nodiscard]] double echo_correlation(Radargram first, Radargram second);

}  // namespace rootecho::testing
