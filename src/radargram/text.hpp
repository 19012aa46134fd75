#pragma once

#include <format>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace rootecho {

[[nodiscard]] std::string text_from_arguments(std::string_view pattern, std::format_args arguments);

/// std::format, with its large body compiled once instead of in every file.
template <class... Arguments>
[[nodiscard]] std::string text(std::format_string<Arguments...> pattern, Arguments&&... arguments) {
  return text_from_arguments(pattern.get(), std::make_format_args(arguments...));
}

[[nodiscard]] std::string_view trimmed(std::string_view words);

/// Changes ASCII letters only, which is what keys and file extensions are made of.
[[nodiscard]] std::string lower_case(std::string_view words);

/// Keeps empty pieces.
[[nodiscard]] std::vector<std::string_view> split(std::string_view words, char separator);

/// A finite number with a decimal point or comma, and nothing else but spaces.
[[nodiscard]] std::optional<double> parse_number(std::string_view words);

/// Orders names as people count: "line2" comes before "line10".
[[nodiscard]] bool naturally_before(std::string_view first, std::string_view second);

}  // namespace rootecho
