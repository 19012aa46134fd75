#pragma once

#include <limits>
#include <optional>
#include <string>
#include <string_view>

#include "radargram/units.hpp"
#include "ui/kit/layout.hpp"

/// Widgets that take a number or words. Each returns true on the frame its value changes.
namespace rootecho::ui {

struct SliderStyle {
  double low = 0;
  double high = 1;
  /// The value as it is shown, with its unit; empty shows three figures.
  std::string shown;
  /// 0 is continuous.
  double step = 0;
  bool logarithmic = false;
  float width = full_width;
};
bool slider(std::string_view label, double& value, const SliderStyle& style);

struct NumberStyle {
  std::string_view unit;
  /// What applies while the field is empty.
  std::optional<double> automatic;
  /// A number outside these is refused, with a remark under the field.
  double low = std::numeric_limits<double>::lowest();
  double high = std::numeric_limits<double>::max();
  /// The value, limits and automatic value are shown times this.
  double scale = 1;
  /// Shown while the field is empty and has no automatic value.
  std::string_view placeholder = "not set";
  float width = full_width;
};
/// Emptying the field returns to the automatic value.
bool number_field(std::string_view label, std::optional<double>& value, const NumberStyle& style = {});
bool number_field(std::string_view label, double& value, const NumberStyle& style = {});

/// `style` for a value in metres, shown in metres or feet.
[[nodiscard]] NumberStyle in_metres(Units units, NumberStyle style = {});
/// `style` for a value in metres, shown in centimetres or inches.
[[nodiscard]] NumberStyle in_centimetres(Units units, NumberStyle style = {});

struct TextStyle {
  std::string_view placeholder;
  int lines = 1;
  float width = full_width;
};
/// Changes with every key.
bool text_field(std::string_view label, std::string& words, const TextStyle& style = {});

}  // namespace rootecho::ui
