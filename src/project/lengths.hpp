#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "radargram/units.hpp"

/// Lengths and counts as people read them, in the page and on paper alike. What is unknown is a dash.
namespace rootecho {

struct LengthUnit {
  std::string_view name;
  double per_metre = 1;
  int decimals = 0;
  /// "a metre" and "metres".
  std::string_view one;
  std::string_view many;
};

/// Metres, feet or inches, for distance along the ground.
[[nodiscard]] LengthUnit long_unit(Units units);
/// Centimetres or inches, for depth and size.
[[nodiscard]] LengthUnit short_unit(Units units);
/// Metres or feet, for so many to a length.
[[nodiscard]] LengthUnit rate_unit(Units units);

/// Without the unit, for a column that names it.
[[nodiscard]] std::string bare_length(std::optional<double> length_m, const LengthUnit& unit);
[[nodiscard]] std::string length_text(std::optional<double> length_m, const LengthUnit& unit);
/// "1.5–2.0 cm"; one length where both read the same.
[[nodiscard]] std::string span_text(double least_m, double most_m, const LengthUnit& unit);

/// The engine knows no units, and writes "1.25 m" in its warnings and reasons. This converts each such length.
[[nodiscard]] std::string in_units(std::string_view words, Units units);

/// "1 line", "2 lines".
[[nodiscard]] std::string counted(std::size_t count, std::string_view noun);
/// With a capital, as the engine's causes come without one.
[[nodiscard]] std::string sentence(std::string words);

}  // namespace rootecho
