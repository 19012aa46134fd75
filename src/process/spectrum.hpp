#pragma once

#include <algorithm>
#include <vector>

#include "radargram/radargram.hpp"

namespace rootecho::process {

/// Mean power of some traces at frequencies from 0 to half the sampling rate.
struct Spectrum {
  double step_mhz = 1;
  std::vector<double> power;
};

/// Each trace loses its mean and is faded at its ends, then padded to `length`, or to twice its own for 0.
[[nodiscard]] Spectrum power_spectrum(const Radargram& radargram, int length = 0);

/// The middle of the band that holds the echoes, whatever slow drift or broad noise lies beside it.
[[nodiscard]] double centre_frequency_mhz(const Spectrum& spectrum);

/// The mean of the values within half(index) of each.
template <class Half>
[[nodiscard]] std::vector<double> smoothed(const std::vector<double>& values, Half half) {
  // Sums run from the end, where spectra and amplitudes are faint, so that those keep their digits.
  const auto count = static_cast<int>(values.size());
  std::vector<double> from(count + 1), means(count);
  for (int index = count - 1; index >= 0; --index) from[index] = from[index + 1] + values[index];
  for (int index = 0; index < count; ++index) {
    const int first = std::max(0, index - half(index)), end = std::min(count, index + half(index) + 1);
    means[index] = (from[first] - from[end]) / (end - first);
  }
  return means;
}

}  // namespace rootecho::process
