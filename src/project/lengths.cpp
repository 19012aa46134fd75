#include "project/lengths.hpp"

#include <cctype>
#include <cmath>

#include "radargram/text.hpp"

namespace rootecho {
namespace {

constexpr LengthUnit metres{"m", 1, 2, "a metre", "metres"};
constexpr LengthUnit centimetres{"cm", 100, 1, "a centimetre", "centimetres"};
constexpr LengthUnit feet{"ft", 1 / metres_per_foot, 2, "a foot", "feet"};
constexpr LengthUnit inches{"in", 1 / metres_per_inch, 1, "an inch", "inches"};

/// "m" or "m;", but not "m/ns" or "more".
bool is_metres(std::string_view word) {
  return word.starts_with('m') && word.find_first_not_of(".,;:)", 1) == std::string_view::npos;
}

}  // namespace

LengthUnit long_unit(Units units) { return units == Units::metric ? metres : units == Units::inches ? inches : feet; }

LengthUnit short_unit(Units units) { return units == Units::metric ? centimetres : inches; }

LengthUnit rate_unit(Units units) { return units == Units::metric ? metres : feet; }

std::string bare_length(std::optional<double> length_m, const LengthUnit& unit) {
  if (!length_m) return "–";
  const double shown = *length_m * unit.per_metre;
  const bool rounds_to_zero = std::abs(shown) <= std::pow(10, -unit.decimals) / 2;
  return text("{:.{}f}", rounds_to_zero ? 0 : shown, unit.decimals);
}

std::string length_text(std::optional<double> length_m, const LengthUnit& unit) {
  return length_m ? text("{} {}", bare_length(length_m, unit), unit.name) : "–";
}

std::string span_text(double least_m, double most_m, const LengthUnit& unit) {
  const std::string least = bare_length(least_m, unit);
  return least == bare_length(most_m, unit) ? length_text(most_m, unit) : least + "–" + length_text(most_m, unit);
}

std::string in_units(std::string_view words, Units units) {
  if (units == Units::metric) return std::string(words);
  const std::vector<std::string_view> pieces = split(words, ' ');
  std::string converted;
  for (std::size_t index = 0; index < pieces.size(); ++index) {
    if (index > 0) converted += ' ';
    const std::optional<double> number = parse_number(pieces[index]);
    if (number && index + 1 < pieces.size() && is_metres(pieces[index + 1])) {
      converted += length_text(number, long_unit(units));
      converted += pieces[++index].substr(1);
    } else {
      converted += pieces[index];
    }
  }
  return converted;
}

std::string counted(std::size_t count, std::string_view noun) {
  return text("{} {}{}", count, noun, count == 1 ? "" : "s");
}

std::string sentence(std::string words) {
  if (!words.empty()) words[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(words[0])));
  return words;
}

}  // namespace rootecho
