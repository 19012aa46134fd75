#include "ui/kit/text.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/platform/controls.hpp"

namespace rootecho::ui {
namespace {

/// Line by line, to open up the leading and allow centring.
std::vector<std::string_view> wrapped(std::string_view words, const Type& type, float width) {
  std::vector<std::string_view> lines;
  for (std::string_view rest : split(words, '\n')) {
    do {
      const std::size_t length = fitting_length(rest, type, width);
      lines.push_back(rest.substr(0, length));
      rest = trimmed(rest.substr(length));
    } while (!rest.empty());
  }
  return lines;
}

float leading(const Type& type) { return ImTrunc(type.size * 1.45F); }

void paint_lines(ImRect area, const std::vector<std::string_view>& lines, const Type& type, ImVec2 alignment) {
  for (const std::string_view line : lines) paint_text(cut_top(area, leading(type)), line, type, alignment);
}

void aligned_paragraph(std::string_view words, const Type& type, ImVec2 alignment, float width) {
  const auto lines = wrapped(words, type, width);
  const ImRect area = reserve(lines.size() * leading(type));
  paint_lines(area, lines, type, alignment);
  controls::publish_text(area, words);
}

}  // namespace

ImU32 colour_of(Tone tone) {
  return std::array{theme().info, theme().accent, theme().warning, theme().danger}[std::to_underlying(tone)];
}

std::string_view icon_of(Tone tone) {
  return std::array{"info", "circle-check", "triangle-alert", "circle-alert"}[std::to_underlying(tone)];
}

void paragraph(std::string_view words, const Type& type) {
  aligned_paragraph(words, type, align::left, available().GetWidth());
}

void note(std::string_view words) { paragraph(words, caption()); }

void heading(std::string_view words) { paragraph(words, {heading_type, 0, true}); }

void section(std::string_view words) {
  if (ImGui::GetCursorPosY() > 2 * padding) space(gap + 2);
  paragraph(words, {small_type, theme().accent, true});
}

void inline_text(std::string_view words, const Type& type, float width) {
  const ImRect area = reserve(touch_size, width == 0 ? measure(words, type).x : width);
  paint_text(area, words, type);
  controls::publish_text(area, words);
}

void fact(std::string_view name, std::string_view value) {
  ImRect area = reserve(leading({}));
  controls::publish_text(area, text("{}: {}", name, value));
  paint_text(cut_left(area, measure(name).x + gap), name, {.colour = theme().muted});
  paint_text(area, value, {}, align::right);
}

void figure(std::string_view name, std::string_view value, std::string_view remark, float width) {
  constexpr float line = 17, number_line = 28;
  ImRect area = reserve(2 * line + number_line, width);
  controls::publish_text(area, text("{}: {} {}", name, value, remark));
  paint_text(cut_top(area, line), name, caption());
  paint_text(cut_top(area, number_line), value, {20, 0, true});
  paint_text(area, remark, caption());
}

void notice(Tone tone, std::string_view words, float width) {
  constexpr float icon_room = 38, margin = 13;
  const Type type{small_type + 0.5F};
  if (width < 0) width = available().GetWidth();
  const auto lines = wrapped(words, type, width - icon_room - margin);
  ImRect area = reserve(lines.size() * leading(type) + 2 * margin, width);
  controls::publish_text(area, words, controls::Role::alert);
  fill(area, mixed(theme().panel, colour_of(tone), 0.12F), rounding);
  paint_icon(area.Min + ImVec2(icon_room / 2, margin + leading(type) / 2), icon_of(tone), colour_of(tone), 16);
  cut_left(area, icon_room);
  paint_lines(inset(area, 0, margin), lines, type, align::left);
}

void empty_state(std::string_view icon, std::string_view title, std::string_view advice) {
  constexpr float badge_radius = 28, widest_text = 420;
  space(std::clamp(available().GetHeight() / 2 - 140, gap, 220.0F));
  const ImVec2 centre = reserve(2 * badge_radius + gap).GetCenter();
  canvas().AddCircleFilled(centre, badge_radius, theme().raised);
  paint_icon(centre, icon, theme().muted, 26);
  const float width = std::min(available().GetWidth(), widest_text);
  aligned_paragraph(title, {heading_type, 0, true}, align::centre, width);
  aligned_paragraph(advice, {.colour = theme().muted}, align::centre, width);
  space();
}

bool progress(std::string_view label, double fraction) {
  const Scope scope(label);
  ImRect area = inset(reserve(touch_size, available().GetWidth() - touch_size - gap), 0, 6);
  controls::publish_text(area, label);
  ImRect bar = inset(cut_bottom(area, 10), 0, 3);
  if (fraction > 0) paint_text(cut_right(area, touch_size), text("{:.0f}%", fraction * 100), caption(), align::right);
  paint_text(area, label, {small_type + 0.5F});
  fill(bar, theme().line, 2);
  fill(cut_left(bar, bar.GetWidth() * std::clamp(fraction, 0.03, 1.0)), theme().accent, 2);
  same_line();
  return icon_button("Cancel", "x");
}

}  // namespace rootecho::ui
