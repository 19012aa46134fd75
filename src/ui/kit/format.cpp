#include "ui/kit/format.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"

namespace rootecho::ui {

std::string figures(double value, int count) {
  constexpr double least_shown = 1e-9;
  if (!std::isfinite(value)) return "–";
  if (std::abs(value) < least_shown) return "0";
  const int decimals = std::max(0, count - 1 - static_cast<int>(std::floor(std::log10(std::abs(value)))));
  std::string digits = text("{:.{}f}", value, decimals);
  if (decimals > 0) digits.erase(digits.find_last_not_of('0') + 1);
  if (digits.ends_with('.')) digits.pop_back();
  return digits;
}

std::string bare_estimate(const Estimate& estimate, const LengthUnit& unit, double factor) {
  if (estimate.value) return bare_length(*estimate.value * factor, unit);
  return estimate.high ? "< " + bare_length(*estimate.high * factor, unit) : "–";
}

std::string estimate_text(const Estimate& estimate, const LengthUnit& unit, double factor) {
  return estimate.value || estimate.high ? text("{} {}", bare_estimate(estimate, unit, factor), unit.name) : "–";
}

std::string range_text(const Estimate& estimate, const LengthUnit& unit, double factor) {
  if (!estimate.low || !estimate.high) return {};
  return text("{}–{}", bare_length(*estimate.low * factor, unit), length_text(*estimate.high * factor, unit));
}

}  // namespace rootecho::ui
