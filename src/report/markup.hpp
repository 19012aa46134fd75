#pragma once

#include <string>
#include <string_view>

#include <pugixml.hpp>

#include "report/sheet.hpp"

/// SVG and HTML are built as trees, so that users' text can never become markup.
namespace rootecho::report {

/// With broken UTF-8 dropped, and a space for each control character but the line break.
[[nodiscard]] std::u32string printable_letters(std::string_view words);

pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view words = {});
void set(pugi::xml_node element, const char* attribute, const std::string& value);

/// The picture itself, as an address.
[[nodiscard]] std::string data_address(const Picture& picture);

void add_svg(pugi::xml_node parent, const Sheet& sheet);
[[nodiscard]] std::string text_of(const pugi::xml_document& document, unsigned format);

}  // namespace rootecho::report
