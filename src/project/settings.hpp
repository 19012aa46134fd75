#pragma once

#include <optional>

#include "radargram/error.hpp"
#include "radargram/target.hpp"

namespace rootecho {

/// What the user is looking for. A false root costs more than a missed one; for pipes it is the other way round.
enum class Sought { root, pipe, rebar };

/// The user's overrides. Whatever is empty is worked out from the file.
struct Settings {
  std::optional<double> permittivity;
  std::optional<double> antenna_separation_m;
  std::optional<double> trace_spacing_m;
  std::optional<double> mark_spacing_m;
  std::optional<double> line_length_m;
  std::optional<double> frequency_mhz;
  /// Counted from the start of the record.
  std::optional<double> time_zero_ns;
  /// For pictures, which carry none.
  std::optional<double> time_window_ns;
};

/// How targets are found and which are reported.
struct Detection {
  Method method = Method::automatic;
  Sought sought = Sought::root;
  /// Empty: the threshold that suits what is sought.
  std::optional<double> min_confidence;
  /// Fit the whole waveform, for radius and ranges.
  bool refine = true;
};

/// `specific`, with its gaps filled from `general`.
[[nodiscard]] Settings merged(Settings specific, const Settings& general);

/// Names the first value that no survey could have.
[[nodiscard]] Result<void> check(const Settings& settings);

}  // namespace rootecho
