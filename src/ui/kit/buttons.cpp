#include "ui/kit/buttons.hpp"

#include <algorithm>

namespace rootecho::ui {
namespace {

using controls::Role;

constexpr float icon_size = 18;
constexpr float icon_room = icon_size + gap;

Type label_type(const ButtonStyle& style) {
  ImU32 colour = theme().text;
  if (style.look == Look::primary) colour = theme().on_accent;
  if (style.look == Look::danger) colour = theme().danger;
  if (style.selected) colour = theme().accent;
  return {body_type - 0.5F, style.enabled ? colour : faded(colour, 0.35F), style.look != Look::menu};
}

ImU32 plate_colour(const ButtonStyle& style) {
  if (style.selected) return faded(theme().accent, 0.15F);
  if (style.look == Look::primary) return faded(theme().accent, style.enabled ? 1 : 0.4F);
  return style.look == Look::quiet || style.look == Look::menu ? 0 : theme().raised;
}

void show_tooltip(std::string_view label, const ImRect& under) {
  const float half_width = measure(label, {small_type, 0, true}).x / 2 + padding;
  const float centre = ImClamp(under.GetCenter().x, half_width, ImGui::GetIO().DisplaySize.x - half_width);
  ImGuiWindow& window = *ImGui::GetCurrentWindow();
  window.DrawList = ImGui::GetForegroundDrawList();
  paint_tag({centre, under.Max.y + 4}, label, align::top, theme().text, theme().background);
  window.DrawList = &window.DrawListInst;
}

Press any_button(Role role, std::string_view label, const ButtonStyle& style) {
  const ImRect area = reserve(touch_size, button_width(label, style));
  Press press = pressable(area, {role, std::string(label), {}, style.selected, style.enabled});
  fill(area, plate_colour(style), rounding);
  paint_feedback(area, press);
  const Type type = label_type(style);
  if (style.icon_only) {
    paint_icon(area.GetCenter(), style.icon, type.colour);
    if (press.hovered && !press.held) show_tooltip(label, area);
    return press;
  }
  const float content_width = measure(label, type).x + (style.icon.empty() ? 0 : icon_room);
  ImRect content = inset(area, style.look == Look::menu ? 10 : std::max(gap, (area.GetWidth() - content_width) / 2), 0);
  if (!style.icon.empty()) {
    paint_icon(cut_left(content, icon_size).GetCenter(), style.icon, type.colour, icon_size);
    cut_left(content, style.look == Look::menu ? padding : gap);
  }
  paint_text(content, label, type);
  return press;
}

}  // namespace

Press pressable(const ImRect& area, controls::Control control) {
  const ImGuiID id = id_of(control.label);
  const bool enabled = control.enabled;
  Press press{.event = controls::publish(id, area, std::move(control))};
  if (ImGui::ItemAdd(area, id) && enabled) {
    press.pressed = ImGui::ButtonBehavior(area, id, &press.hovered, &press.held);
  }
  press.pressed = press.pressed || (enabled && press.event.pressed);
  press.hovered = press.hovered && !is_touch();
  if (press.hovered) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
  return press;
}

void paint_feedback(const ImRect& area, const Press& press, float radius) {
  if (press.held || press.hovered) fill(area, faded(theme().text, press.held ? 0.14F : 0.07F), radius);
}

float button_width(std::string_view label, const ButtonStyle& style) {
  if (style.look == Look::menu) return full_width;
  if (style.width != 0) return style.width;
  if (style.icon_only) return touch_size;
  return std::ceil(measure(label, label_type(style)).x) + (style.icon.empty() ? 0 : icon_room) + 2 * padding;
}

bool button(std::string_view label, const ButtonStyle& style) { return any_button(Role::button, label, style).pressed; }

bool icon_button(std::string_view label, std::string_view icon, bool selected, bool enabled) {
  return button(label, {icon, Look::quiet, 0, selected, enabled, true});
}

bool menu_item(std::string_view label, std::string_view icon, bool enabled) {
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  const bool pressed = button(label, {.icon = icon, .look = Look::menu, .enabled = enabled});
  ImGui::PopStyleVar();
  if (pressed) close_popover();
  return pressed;
}

std::optional<std::vector<FileRef>> file_button(std::string_view label, Pick pick, const ButtonStyle& style) {
  auto files = any_button(pick == Pick::files ? Role::files : Role::folder, label, style).event.files;
  if (files) close_popover();
  return files;
}

bool toggle(std::string_view label, bool& on, float width) {
  constexpr float track_width = 42, track_height = 24;
  ImRect area = reserve(touch_size, width == 0 ? measure(label).x + gap + track_width : width);
  const bool pressed = pressable(area, {Role::toggle, std::string(label), {}, on}).pressed;
  on = on != pressed;
  const ImRect track = inset(cut_right(area, track_width), 0, (touch_size - track_height) / 2);
  const float radius = track_height / 2;
  fill(track, on ? theme().accent : theme().line, radius);
  canvas().AddCircleFilled({on ? track.Max.x - radius : track.Min.x + radius, track.GetCenter().y}, radius - 3,
                           on ? theme().on_accent : theme().muted);
  paint_text(area, label);
  return pressed;
}

bool segmented(std::string_view label, int& chosen, const std::vector<std::string>& options, float width) {
  const Scope scope(label);
  Type type{body_type - 1, 0, true};
  float text_width = 0;
  for (const std::string& option : options) text_width += measure(option, type).x;
  const ImRect whole = reserve(touch_size, width == 0 ? std::ceil(text_width) + options.size() * 2 * padding : width);
  const float spare_width = (whole.GetWidth() - text_width) / options.size();
  fill(whole, theme().raised, rounding);
  const int before = chosen;
  ImRect rest = whole;
  for (int index = 0; index < std::ssize(options); ++index) {
    const ImRect area = cut_left(rest, measure(options[index], type).x + spare_width);
    const Press press = pressable(area, {Role::button, options[index], {}, index == before});
    if (press.pressed) chosen = index;
    if (index == before) fill(inset(area, 3, 3), mixed(theme().panel, theme().accent, 0.2F), rounding - 2);
    paint_feedback(inset(area, 3, 3), press, rounding - 2);
    type.colour = index == before ? theme().accent : theme().muted;
    paint_text(area, options[index], type, align::centre);
  }
  return chosen != before;
}

bool choice(std::string_view label, int& chosen, const std::vector<std::string>& options, float width) {
  const std::string shown = chosen >= 0 && chosen < std::ssize(options) ? options[chosen] : "";
  ImRect row = reserve(touch_size, width);
  const float label_width = measure(label).x + padding;
  const float box_width = std::max(measure(shown).x + touch_size + gap, row.GetWidth() / 2);
  const ImRect box = cut_right(row, std::min(box_width, row.GetWidth() - label_width));
  paint_text(row, label);
  const Press press = pressable(box, {Role::button, std::string(label), shown});
  fill(box, theme().raised, rounding);
  paint_feedback(box, press);
  ImRect content = inset(box, 12, 0);
  paint_icon(cut_right(content, 16).GetCenter(), "chevron-down", theme().muted, 16);
  paint_text(content, shown);

  const int before = chosen;
  if (const Popover menu{label, press.pressed, std::max(box.GetWidth(), 260.0F)}) {
    ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
    for (int index = 0; index < std::ssize(options); ++index) {
      const Scope scope(index);
      if (!button(options[index], {.look = Look::menu, .selected = index == before})) continue;
      chosen = index;
      close_popover();
    }
    ImGui::PopStyleVar();
  }
  return chosen != before;
}

bool fold(std::string_view label, bool open_at_first) {
  bool& open = *ImGui::GetStateStorage()->GetBoolRef(id_of(label), open_at_first);
  ImRect area = reserve(touch_size);
  open = open != pressable(area, {Role::button, std::string(label), {}, open}).pressed;
  canvas().AddLine(area.Min, area.GetTR(), theme().line);
  paint_icon(cut_right(area, icon_size).GetCenter(), open ? "chevron-up" : "chevron-down", theme().muted, icon_size);
  paint_text(area, label, {.bold = true});
  return open;
}

bool list_item(std::string_view title, const ListItem& item) {
  const ImRect area = reserve(list_item_height + (item.raised ? padding : 0), item.width);
  const Press press = pressable(area, {Role::button, std::string(title), std::string(item.detail), item.selected});
  if (item.raised) {
    fill(area, theme().panel, rounding + 2);
    outline(area, theme().line, rounding + 2);
  }
  if (item.selected) fill(area, faded(theme().accent, 0.13F), rounding);
  paint_feedback(area, press);

  ImRect content = inset(area, item.raised ? padding : 10, (area.GetHeight() - 40) / 2);
  if (!item.icon.empty()) {
    const ImRect plate = cut_left(content, 40);
    fill(plate, faded(theme().accent, 0.13F), rounding);
    paint_icon(plate.GetCenter(), item.icon, theme().accent);
    cut_left(content, 12);
  }
  if (!item.badge.empty()) {
    const ImVec2 anchor(content.Max.x, content.GetCenter().y);
    content.Max.x = paint_tag(anchor, item.badge, align::right, faded(theme().muted, 0.16F)).Min.x - gap;
  }
  if (!item.detail.empty()) paint_text(cut_bottom(content, 18), item.detail, caption());
  paint_text(content, title, {body_type - 0.5F, item.selected ? theme().accent : 0, true});
  return press.pressed;
}

}  // namespace rootecho::ui
