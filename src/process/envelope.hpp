#pragma once

#include <span>
#include <vector>

#include "radargram/radargram.hpp"

namespace rootecho::process {

/// The Hilbert transform of every trace: the imaginary part of the analytic signal.
[[nodiscard]] Radargram quadrature(Radargram radargram);

/// The magnitude of the analytic signal.
[[nodiscard]] std::vector<float> envelope(std::span<const float> trace);
[[nodiscard]] Radargram envelope(Radargram radargram);

}  // namespace rootecho::process
