#include "ui/kit/fields.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/text.hpp"

namespace rootecho::ui {
namespace {

using controls::Role;

/// As the page's style sheet has it, so that text stays put when its element takes over.
constexpr float field_margin = 12;

double fraction_of(double value, const SliderStyle& style) {
  if (style.high <= style.low) return 0;
  value = std::clamp(value, style.low, style.high);
  return style.logarithmic ? std::log(value / style.low) / std::log(style.high / style.low)
                           : (value - style.low) / (style.high - style.low);
}

double value_at(double fraction, const SliderStyle& style) {
  fraction = std::clamp(fraction, 0.0, 1.0);
  double value = style.logarithmic ? style.low * std::pow(style.high / style.low, fraction)
                                   : std::lerp(style.low, style.high, fraction);
  if (style.step > 0) value = std::round(value / style.step) * style.step;
  return std::clamp(value, style.low, std::max(style.low, style.high));
}

/// A finger that lands on a slider may mean to scroll, so it moves the knob only by going sideways or lifting.
bool is_sliding(const Press& press) {
  if (press.pressed && !press.event.pressed) return true;
  if (!press.held) return false;
  const ImVec2 drag = ImGui::GetMouseDragDelta(0, gap / 2);
  if (is_touch() && std::abs(drag.x) <= std::abs(drag.y)) return false;
  hold_pointer();
  return true;
}

void paint_field(const ImRect& box, ImU32 edge) {
  fill(box, theme().background, rounding);
  outline(box, edge, rounding);
}

/// A number that was typed, such as a latitude, keeps every figure; one that was dragged or converted is rounded.
std::string field_text(double value) {
  constexpr int most_typed = 11, nearly_all = 14, rounded = 4, large_rounded = 7;
  constexpr double large = 100;
  std::string typed = figures(value, most_typed);
  if (typed == figures(value, nearly_all)) return typed;
  return figures(value, std::abs(value) < large ? rounded : large_rounded);
}

std::string advice_for(const NumberStyle& style) {
  const NumberStyle unlimited;
  const std::string low = figures(style.low * style.scale), high = figures(style.high * style.scale);
  if (style.low == unlimited.low)
    return style.high == unlimited.high ? "Give a number." : text("Give {} or less.", high);
  return style.high == unlimited.high ? text("Give {} or more.", low) : text("Give a number from {} to {}.", low, high);
}

}  // namespace

bool slider(std::string_view label, double& value, const SliderStyle& style) {
  constexpr float knob_radius = 9;
  constexpr double key_step = 0.05;
  const std::string shown = style.shown.empty() ? figures(value) : style.shown;
  ImRect area = reserve(touch_size + 4, style.width);
  const Press press = pressable(area, {Role::slider, std::string(label), shown});
  ImRect words = cut_top(area, 20);
  paint_text(cut_right(words, measure(shown).x), shown, {.colour = theme().muted}, align::right);
  paint_text(words, label);

  const double before = value;
  const ImRect track = inset(area, knob_radius, area.GetHeight() / 2 - 2);
  if (is_sliding(press)) value = value_at((ImGui::GetMousePos().x - track.Min.x) / track.GetWidth(), style);
  if (press.event.steps != 0) {
    const double step = std::max(key_step, style.step / (style.high - style.low));
    value = value_at(fraction_of(value, style) + press.event.steps * step, style);
  }
  const ImVec2 knob(track.Min.x + track.GetWidth() * fraction_of(value, style), track.GetCenter().y);
  fill(inset(track, -knob_radius, 0), theme().line, 2);
  fill({area.Min.x, track.Min.y, knob.x, track.Max.y}, theme().accent, 2);
  if (press.held || press.hovered) canvas().AddCircleFilled(knob, knob_radius + 5, faded(theme().accent, 0.2F));
  canvas().AddCircleFilled(knob, knob_radius, theme().accent);
  return value != before;
}

bool number_field(std::string_view label, std::optional<double>& value, const NumberStyle& style) {
  constexpr float widest_box = 156;
  const std::optional<double> before = value;
  const ImGuiID id = id_of(label);
  bool& refused = *ImGui::GetStateStorage()->GetBoolRef(id);
  ImRect row = reserve(touch_size, style.width);
  const ImRect box = cut_right(row, std::min(widest_box, row.GetWidth() * 0.55F));
  const std::string typed = value ? field_text(*value * style.scale) : "";
  const std::string automatic = style.automatic ? figures(*style.automatic * style.scale) : "";

  if (const auto entered = controls::publish(id, box, {Role::number, std::string(label), typed}).typed) {
    const auto number = parse_number(*entered).transform([&](double shown) { return shown / style.scale; });
    refused = number ? *number < style.low || *number > style.high : !trimmed(*entered).empty();
    if (!refused) value = number;
  }
  if (value && style.automatic) {
    paint_text(cut_bottom(row, 20), text("auto {} {}", automatic, style.unit), caption(), align::top_left);
  }
  paint_text(row, label);
  paint_field(box, refused ? theme().danger : (value && style.automatic ? theme().accent : theme().line));
  ImRect content = inset(box, field_margin, 0);
  paint_text(cut_right(content, measure(style.unit, caption()).x + 2), style.unit, caption(), align::right);
  const std::string placeholder = style.automatic ? "auto " + automatic : std::string(style.placeholder);
  paint_text(content, value ? typed : placeholder, {.colour = value ? theme().text : theme().muted});
  if (refused) paragraph(advice_for(style), {small_type, theme().danger});
  return value != before;
}

bool number_field(std::string_view label, double& value, const NumberStyle& style) {
  std::optional<double> typed = value;
  if (!number_field(label, typed, style) || !typed) return false;
  value = *typed;
  return true;
}

NumberStyle in_metres(Units units, NumberStyle style) {
  style.unit = long_unit(units).name;
  style.scale = long_unit(units).per_metre;
  return style;
}

NumberStyle in_centimetres(Units units, NumberStyle style) {
  style.unit = short_unit(units).name;
  style.scale = short_unit(units).per_metre;
  return style;
}

bool text_field(std::string_view label, std::string& words, const TextStyle& style) {
  constexpr float line_height = 20;
  ImRect box = reserve(line_height + 2 + touch_size + (style.lines - 1) * line_height, style.width);
  paint_text(cut_top(box, line_height + 2), label, caption(), align::top_left);
  const Role role = style.lines > 1 ? Role::lines : Role::field;
  const auto typed = controls::publish(id_of(label), box, {role, std::string(label), words}).typed;
  const bool changed = typed && *typed != words;
  if (changed) words = *typed;

  paint_field(box, theme().line);
  ImRect content = inset(box, field_margin, field_margin);
  const Type type{.colour = words.empty() ? theme().muted : theme().text};
  std::string_view rest = words.empty() ? style.placeholder : words;
  for (int line = 1; line <= style.lines; ++line) {
    const std::string_view to_break = rest.substr(0, rest.find('\n'));
    const auto length = line == style.lines ? to_break.size() : fitting_length(to_break, type, content.GetWidth());
    paint_text(cut_top(content, line_height), rest.substr(0, length), type);
    rest = trimmed(rest.substr(length));
  }
  return changed;
}

}  // namespace rootecho::ui
