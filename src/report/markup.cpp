#include "report/markup.hpp"

#include <algorithm>
#include <sstream>

#include <boost/locale/encoding_utf.hpp>
#include <cereal/external/base64.hpp>

#include "report/pictures.hpp"

namespace rootecho::report {

std::u32string printable_letters(std::string_view words) {
  std::u32string letters = boost::locale::conv::utf_to_utf<char32_t>(words.data(), words.data() + words.size());
  const auto forbidden = [](char32_t letter) {
    return (letter < U' ' && letter != U'\n') || letter == U'\uFFFE' || letter == U'\uFFFF';
  };
  std::ranges::replace_if(letters, forbidden, U' ');
  return letters;
}

pugi::xml_node add_element(pugi::xml_node parent, const char* name, std::string_view words) {
  pugi::xml_node element = parent.append_child(name);
  if (!words.empty()) element.text() = boost::locale::conv::utf_to_utf<char>(printable_letters(words)).c_str();
  return element;
}

void set(pugi::xml_node element, const char* attribute, const std::string& value) {
  element.append_attribute(attribute) = value.c_str();
}

std::string data_address(const Picture& picture) {
  // A photo is ten times smaller as JPEG, which has no transparency.
  bool opaque = true;
  for (std::size_t alpha = 3; alpha < picture.rgba.size(); alpha += 4) opaque = opaque && picture.rgba[alpha] == 255;
  const Bytes file = opaque ? jpeg_of(picture) : png_of(picture);
  return std::string("data:image/") + (opaque ? "jpeg" : "png") + ";base64," +
         cereal::base64::encode(file.data(), file.size());
}

std::string text_of(const pugi::xml_document& document, unsigned format) {
  std::ostringstream stream;
  document.save(stream, "", format);
  return std::move(stream).str();
}

}  // namespace rootecho::report
