#include "ui/kit/theme.hpp"

#include <imgui_internal.h>

#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

constexpr Theme dark_theme{.background = rgb(0x0C1110),
                           .panel = rgb(0x141B19),
                           .raised = rgb(0x212B28),
                           .line = rgb(0x2A3632),
                           .text = rgb(0xEAF0EC),
                           .muted = rgb(0x96A69E),
                           .accent = rgb(0x68DBA6),
                           .on_accent = rgb(0x06231A),
                           .warning = rgb(0xFFC04D),
                           .danger = rgb(0xFF8A7A),
                           .info = rgb(0x79BEFF)};

constexpr Theme light_theme{.background = rgb(0xF3F5F1),
                            .panel = rgb(0xFFFFFF),
                            .raised = rgb(0xE8ECE6),
                            .line = rgb(0xC5CDC5),
                            .text = rgb(0x0A110E),
                            .muted = rgb(0x435048),
                            .accent = rgb(0x07633F),
                            .on_accent = rgb(0xFFFFFF),
                            .warning = rgb(0x8A5000),
                            .danger = rgb(0xB3261A),
                            .info = rgb(0x0B57A8)};

const Theme* current = &dark_theme;

}  // namespace

ImU32 faded(ImU32 colour, float opacity) { return ImGui::GetColorU32(colour, opacity); }

ImU32 mixed(ImU32 from, ImU32 to, float fraction) {
  return ImColor(ImLerp(ImColor(from).Value, ImColor(to).Value, fraction));
}

const Theme& theme() { return *current; }

void use_theme(bool light) {
  current = light ? &light_theme : &dark_theme;
  page::use_colours(current->accent, current->background, current->text);
  ImGuiStyle& style = ImGui::GetStyle();
  style.FontSizeBase = body_type;
  style.WindowPadding = {0, 0};
  style.WindowMinSize = {1, 1};
  style.ItemSpacing = {gap, gap};
  style.WindowBorderSize = style.ChildBorderSize = 0;
  style.PopupRounding = rounding + 3;
  style.DisplaySafeAreaPadding = {gap, gap};
  style.Colors[ImGuiCol_Text] = ImColor(current->text);
  style.Colors[ImGuiCol_WindowBg] = ImColor(current->background);
  style.Colors[ImGuiCol_PopupBg] = ImColor(current->panel);
  style.Colors[ImGuiCol_Border] = ImColor(mixed(current->line, current->muted, 0.3F));
}

}  // namespace rootecho::ui
