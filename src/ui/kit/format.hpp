#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "radargram/target.hpp"
#include "radargram/units.hpp"

/// Numbers as people read them, each with its unit. What is unknown is a dash.
namespace rootecho::ui {

struct LengthUnit {
  std::string_view name;
  double per_metre = 1;
  int decimals = 0;
};

/// Metres or feet, for distance along the ground.
[[nodiscard]] LengthUnit long_unit(Units units);
/// Centimetres or inches, for depth and size.
[[nodiscard]] LengthUnit short_unit(Units units);

/// To so many significant figures, without trailing zeros or an exponent.
[[nodiscard]] std::string figures(double value, int count = 3);
/// "1 line", "2 lines".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// Without the unit, for a column that names it.
[[nodiscard]] std::string bare_length(std::optional<double> length_m, const LengthUnit& unit);
[[nodiscard]] std::string length_text(std::optional<double> length_m, const LengthUnit& unit);
/// The value, or "< high" where only that is known. A factor of 2 turns a radius into a diameter.
[[nodiscard]] std::string bare_estimate(const Estimate& estimate, const LengthUnit& unit, double factor = 1);
[[nodiscard]] std::string estimate_text(const Estimate& estimate, const LengthUnit& unit, double factor = 1);
/// "low–high unit"; empty without a range.
[[nodiscard]] std::string range_text(const Estimate& estimate, const LengthUnit& unit, double factor = 1);
/// With a capital, as the engine's causes come without one.
[[nodiscard]] std::string sentence(std::string words);

}  // namespace rootecho::ui
