#pragma once

#include <optional>

#include "radargram/radargram.hpp"

/// Migration at one velocity, for coincident antennas and evenly spaced traces. Time counts from the axes' zero.
/// A radargram without a trace spacing comes back as it is.
namespace rootecho::process {

/// How many traces to either side an echo can lie from its source: v t / 2 at the end of the record.
[[nodiscard]] double aperture_traces(const Axes& axes, int samples, double velocity_m_per_ns);

/// Stolt's method: the spectrum at (f, k) is taken from (sqrt(f^2 + (v k / 2)^2), k), and weighted by the ratio of
/// the two frequencies. Time is padded to twice its length and frequencies are interpolated linearly, which fades
/// amplitudes to 0.4 at the end of the record. `padding` empty traces, one aperture unless given, keep the ends apart.
[[nodiscard]] Radargram stolt(Radargram radargram, double velocity_m_per_ns, std::optional<int> padding = {});

/// Sums the half derivative along each hyperbola, over `aperture` traces either side, weighted for obliquity and
/// spreading so that a flat layer keeps its amplitude.
[[nodiscard]] Radargram kirchhoff(Radargram radargram, double velocity_m_per_ns, int aperture);

}  // namespace rootecho::process
