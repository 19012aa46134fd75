#include "radargram/text.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include <fast_float/fast_float.h>

namespace rootecho {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

/// Pads each run of digits to one width, so that plain comparison orders numbers by value.
std::string sorting_key(std::string_view name) {
  constexpr std::size_t number_width = 20;
  std::string key;
  while (!name.empty()) {
    const std::size_t digits = std::ranges::find_if_not(name, is_digit) - name.begin();
    if (digits > 0 && digits < number_width) key.append(number_width - digits, '0');
    const std::size_t length = std::max<std::size_t>(digits, 1);
    key += name.substr(0, length);
    name.remove_prefix(length);
  }
  return lower_case(key);
}

}  // namespace

std::string text_from_arguments(std::string_view pattern, std::format_args arguments) {
  return std::vformat(pattern, arguments);
}

std::string_view trimmed(std::string_view words) {
  constexpr std::string_view spaces = " \t\r\n";
  const std::size_t first = words.find_first_not_of(spaces);
  if (first == std::string_view::npos) return {};
  return words.substr(first, words.find_last_not_of(spaces) - first + 1);
}

std::string lower_case(std::string_view words) {
  std::string lowered(words);
  for (char& letter : lowered) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return lowered;
}

std::vector<std::string_view> split(std::string_view words, char separator) {
  std::vector<std::string_view> pieces;
  for (const auto piece : std::views::split(words, separator)) pieces.emplace_back(piece);
  return pieces;
}

std::optional<double> parse_number(std::string_view words) {
  words = trimmed(words);
  if (words.empty()) return std::nullopt;
  const fast_float::parse_options options(
      fast_float::chars_format::general | fast_float::chars_format::allow_leading_plus,
      words.contains(',') ? ',' : '.');
  const char* const end = words.data() + words.size();
  double number = 0;
  const auto parsed = fast_float::from_chars_advanced(&words.front(), end, number, options);
  if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(number)) return std::nullopt;
  return number;
}

bool naturally_before(std::string_view first, std::string_view second) {
  return std::pair(sorting_key(first), first) < std::pair(sorting_key(second), second);
}

}  // namespace rootecho
