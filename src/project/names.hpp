#pragma once

#include <algorithm>
#include <string>
#include <string_view>

#include <magic_enum/magic_enum.hpp>

namespace rootecho {

/// A choice as tables and the command line spell it: "auto", "non-metal"; empty for none and unknown.
template <class Choice>
[[nodiscard]] std::string public_name(Choice choice) {
  std::string name(magic_enum::enum_name(choice));
  if (name == "none" || name == "unknown") return {};
  std::ranges::replace(name, '_', '-');
  return name == "automatic" ? "auto" : name;
}

/// The choice with this public name; the first if none has it.
template <class Choice>
[[nodiscard]] Choice named(std::string_view name) {
  for (const Choice choice : magic_enum::enum_values<Choice>()) {
    if (public_name(choice) == name) return choice;
  }
  return {};
}

}  // namespace rootecho
