#pragma once

#include <span>
#include <vector>

#include "process/fft.hpp"
#include "radargram/radargram.hpp"

namespace rootecho::process {

/// The trace plus i times its Hilbert transform. The trace should have no DC offset.
[[nodiscard]] std::vector<Complex> analytic_signal(std::span<const float> trace);

/// The Hilbert transform of every trace: the imaginary part of the analytic signal.
[[nodiscard]] Radargram quadrature(Radargram radargram);

/// The magnitude of the analytic signal.
[[nodiscard]] std::vector<float> envelope(std::span<const float> trace);
[[nodiscard]] Radargram envelope(Radargram radargram);

}  // namespace rootecho::process
