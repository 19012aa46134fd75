#pragma once

#include <string_view>

#include "ui/kit/layout.hpp"

/// Widgets that only tell.
namespace rootecho::ui {

enum class Tone { info, success, warning, error };

[[nodiscard]] ImU32 colour_of(Tone tone);
[[nodiscard]] std::string_view icon_of(Tone tone);

/// Wraps to the panel.
void paragraph(std::string_view words, const Type& type = {});
/// Small and muted.
void note(std::string_view words);
void heading(std::string_view words);
/// Names a group of widgets.
void section(std::string_view words);
/// One line as high as a button, to stand beside one.
void inline_text(std::string_view words, const Type& type = {}, float width = 0);
/// A name on the left and its value on the right.
void fact(std::string_view name, std::string_view value);
/// A large number under its name, with a remark such as its range below.
void figure(std::string_view name, std::string_view value, std::string_view remark = {}, float width = full_width);
void notice(Tone tone, std::string_view words, float width = full_width);
/// Says why there is nothing to show, and what to do. Widgets that follow go under it.
void empty_state(std::string_view icon, std::string_view title, std::string_view advice);
/// A bar from 0 to 1 with a Cancel button. True when that is pressed.
bool progress(std::string_view label, double fraction);

}  // namespace rootecho::ui
