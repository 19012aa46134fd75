#pragma once

#include <optional>

#include "project/settings.hpp"
#include "radargram/recording.hpp"

namespace rootecho::process {

/// What the raw traces of a line say about it, where the user has not said. Times count from the start of the record.
struct Traits {
  double frequency_mhz = 1;
  /// The peak of the direct wave's envelope. Empty where there is none, as in a file that was processed already.
  std::optional<double> direct_wave_ns;
  /// The moment of emission, for arrivals that are picked at the peak of their envelope.
  double time_zero_ns = 0;
  /// From the user's permittivity, or else the header's, or else a common soil's.
  double velocity_m_per_ns = 0.1;
  /// By the header or by the traces, as operators often leave the survey mode unset.
  bool is_gather = false;

  [[nodiscard]] double period_ns() const { return 1000 / frequency_mhz; }
};

/// `sample` holds raw traces from all along the line.
[[nodiscard]] Traits find_traits(Radargram sample, const ChannelInfo& info, const Settings& settings);

/// How long the direct wave takes from one antenna to the other. Its parts in the air and in the ground overlap, and
/// their envelope moves as if through the mean of the two permittivities.
[[nodiscard]] double direct_wave_delay_ns(double separation_m, double permittivity);

/// A value rounded to four digits, so that a recipe with it written out gives the same result.
[[nodiscard]] double tidy(double value);

}  // namespace rootecho::process
