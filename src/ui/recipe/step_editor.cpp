#include "ui/recipe/step_editor.hpp"

#include <algorithm>
#include <array>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/text.hpp"

namespace rootecho::ui {
namespace {

/// A parameter's limits cover every instrument; its slider covers what makes sense on this line.
SliderStyle slider_range(const Parameter& parameter, const LineShape& raw) {
  constexpr double steepest_ns_per_m = 30, most_db = 120, longest_m = 5, frequency_span = 8, wide_ratio = 100;
  const double window_ns = raw.samples * raw.axes.sample_interval_ns;
  const double centre_mhz = raw.antenna.frequency_mhz.value_or(1);
  double low = parameter.low, high = parameter.high;
  if (parameter.unit == "ns") std::tie(low, high) = std::pair(low > 0 ? 2 * raw.axes.sample_interval_ns : 0, window_ns);
  if (parameter.unit == "MHz") {
    low = centre_mhz / (frequency_span * frequency_span);
    high = std::min(frequency_span * centre_mhz, 500 / raw.axes.sample_interval_ns);
  }
  if (parameter.unit.starts_with("trace")) high = raw.traces - 1;
  if (parameter.unit == "ns/m") std::tie(low, high) = std::pair(-steepest_ns_per_m, steepest_ns_per_m);
  if (parameter.unit == "dB/ns") high = most_db / window_ns;
  if (parameter.unit == "m") std::tie(low, high) = std::pair(-longest_m, longest_m);
  low = std::clamp(low, parameter.low, parameter.high);
  high = std::clamp(high, low, parameter.high);
  return {
      .low = low, .high = high, .step = parameter.whole ? 1.0 : 0.0, .logarithmic = low > 0 && high > wide_ratio * low};
}

std::string with_unit(double value, const Parameter& parameter) {
  return text("{}{}{}", figures(value, parameter.whole ? 9 : 3), parameter.unit.empty() ? "" : " ", parameter.unit);
}

std::optional<double> used_value(const Step& step, const Step* chosen, std::size_t index) {
  return step.values[index] || chosen == nullptr ? step.values[index] : chosen->values[index];
}

std::string summary_of(const Step& step, const Step* chosen) {
  if (!step.enabled) return "Switched off";
  const StepInfo& info = step_info(step.kind);
  std::string words;
  for (std::size_t index = 0; index < step.values.size(); ++index) {
    if (index > 0) words += info.range ? " to " : ", ";
    const std::optional<double> value = used_value(step, chosen, index);
    words += value ? with_unit(*value, info.parameters[index]) : "auto";
  }
  return words;
}

void edit_values(Step& step, const Step* chosen, const LineShape* raw) {
  const StepInfo& info = step_info(step.kind);
  Step changed = step;
  for (std::size_t index = 0; index < step.values.size(); ++index) {
    const Parameter& parameter = info.parameters[index];
    const std::optional<double> used = used_value(step, chosen, index);
    number_field(parameter.label, changed.values[index],
                 {.unit = parameter.unit,
                  .automatic = step.values[index] ? std::nullopt : used,
                  .low = parameter.low,
                  .high = parameter.high,
                  .placeholder = "auto"});
    if (raw == nullptr) continue;
    SliderStyle style = slider_range(parameter, *raw);
    double value = used.value_or(style.low);
    style.shown = with_unit(value, parameter);
    if (slider(text("Adjust {}", lower_case(parameter.label)), value, style)) {
      changed.values[index] = parameter.whole ? value : parse_number(figures(value));
    }
  }
  if (check(changed)) step = std::move(changed);
}

StepAction step_buttons() {
  StepAction action = StepAction::none;
  const float width = share(3);
  if (button("Earlier", {"arrow-up", Look::plain, width})) action = StepAction::move_up;
  same_line();
  if (button("Later", {"arrow-down", Look::plain, width})) action = StepAction::move_down;
  same_line();
  if (button("Remove", {"trash-2", Look::danger, width})) action = StepAction::remove;
  return action;
}

}  // namespace

StepAction edit_step(Step& step, const Step* chosen, const LineShape* raw, bool open) {
  const StepInfo& info = step_info(step.kind);
  const ImRect row = available();
  const std::string detail = summary_of(step, chosen);
  const bool tapped = list_item(info.title, {.detail = detail.empty() ? info.summary : detail,
                                             .selected = open,

                                             .width = row.GetWidth() - touch_size - gap / 2});
  const ImVec2 below = available().Min;
  place_at({row.Max.x - touch_size, row.Min.y + (list_item_height - touch_size) / 2});
  if (icon_button(text("Switch {} {}", step.enabled ? "off" : "on", info.title), step.enabled ? "eye" : "eye-off")) {
    step.enabled = !step.enabled;
  }
  place_at(below);
  StepAction action = StepAction::none;
  if (open) {
    note(info.summary);
    edit_values(step, chosen, raw);
    action = step_buttons();
    divider();
  }
  return tapped ? StepAction::open_or_close : action;
}

std::optional<StepKind> choose_new_step(bool enabled, float width) {
  constexpr std::array family_names{"Cleaning, also used for detection", "Amplitude", "Geometry", "Migration"};
  const Popover menu{"Add step", button("Add step", {"plus", Look::plain, width, false, enabled})};
  if (!menu) return std::nullopt;
  std::optional<StepKind> kind;
  std::optional<StepFamily> family;
  for (const StepInfo& info : step_catalogue()) {
    if (std::exchange(family, info.family) != info.family) section(family_names[static_cast<int>(info.family)]);
    if (menu_item(info.title)) kind = info.kind;
  }
  return kind;
}

}  // namespace rootecho::ui
