#pragma once

#include <array>

#include "process/bundle.hpp"

/// The filters that more than one part of processing uses.
namespace rootecho::process {

/// Subtracts each trace's mean.
void remove_dc(Bundle& bundle);

/// Subtracts the mean of the 2 half + 1 samples about each sample.
[[nodiscard]] Filter dewow_filter(int half);

/// Multiplies the spectrum of traces that are padded to the transform's length by one value for each bin.
[[nodiscard]] Filter spectral_filter(int length, const std::vector<Complex>& response);

[[nodiscard]] Filter envelope_filter(int samples);

/// What a trace is taken to hold outside its rows.
enum class Beyond { silence, end_values };

/// Moves each lane down by its own number of rows, with cubic interpolation, into `samples` rows.
void delay_lanes(Bundle& bundle, const std::array<double, lane_count>& delays, int samples, Beyond beyond);

/// The offset from the middle of three evenly spaced values to the top of their parabola, within half a step.
[[nodiscard]] double peak_offset(double before, double middle, double after);

/// The `half` of the odd window nearest to a duration; at least 1, and no more than the trace needs.
[[nodiscard]] int half_window(double window_ns, double sample_interval_ns, int samples);

}  // namespace rootecho::process
