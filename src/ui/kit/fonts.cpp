// ccache:disable, because it does not see embedded files change.
#include "ui/kit/fonts.hpp"

#include <map>
#include <span>

#include "project/script_values.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

// Not constant, as ImGui takes a font's bytes by plain pointer.
std::uint8_t regular_file[] = {
#embed "regular.ttf"
};
std::uint8_t bold_file[] = {
#embed "bold.ttf"
};
std::uint8_t icons_file[] = {
#embed "icons.ttf"
};

ImFont* regular = nullptr;
ImFont* semibold = nullptr;
ImFont* icons = nullptr;

ImFont* add_font(std::span<std::uint8_t> file) {
  ImFontConfig config;
  config.FontDataOwnedByAtlas = false;
  return ImGui::GetIO().Fonts->AddFontFromMemoryTTF(file.data(), static_cast<int>(file.size()), 0, &config);
}

}  // namespace

void load_fonts() {
  regular = add_font(regular_file);
  semibold = add_font(bold_file);
  icons = add_font(icons_file);
  page::host().call<void>("useFont", copy_of(std::span(regular_file)));
}

ImFont* text_font(bool bold) { return bold ? semibold : regular; }

ImFont* icon_font() { return icons; }

ImWchar icon_code(std::string_view name) {
  static const std::map<std::string_view, ImWchar> codes{
#include "icon_codes.inc"
  };
  const auto found = codes.find(name);
  return found == codes.end() ? codes.at("circle-help") : found->second;
}

}  // namespace rootecho::ui
