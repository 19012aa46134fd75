#pragma once

#include <string>

#include "project/lengths.hpp"
#include "radargram/target.hpp"

/// Numbers as people read them, each with its unit. What is unknown is a dash.
namespace rootecho::ui {

/// To so many significant figures, without trailing zeros or an exponent.
[[nodiscard]] std::string figures(double value, int count = 3);
/// The value, or "< high" where only that is known. A factor of 2 turns a radius into a diameter.
[[nodiscard]] std::string bare_estimate(const Estimate& estimate, const LengthUnit& unit, double factor = 1);
[[nodiscard]] std::string estimate_text(const Estimate& estimate, const LengthUnit& unit, double factor = 1);
/// "low–high unit"; empty without a range.
[[nodiscard]] std::string range_text(const Estimate& estimate, const LengthUnit& unit, double factor = 1);

}  // namespace rootecho::ui
