#pragma once

#include <optional>

#include "project/recipe.hpp"
#include "ui/radargram/tiles.hpp"

namespace rootecho::ui {

/// What the user did to the list of steps, beyond changing one.
enum class StepAction { none, open_or_close, move_up, move_down, remove };

/// One step's row, with its values and buttons under it while it is open. It may change `step`.
/// `chosen` is the step as the engine ran it, and `raw` the shape of the file; either may be null.
[[nodiscard]] StepAction edit_step(Step& step, const Step* chosen, const LineShape* raw, bool open);

/// A button with a menu of every kind of step.
[[nodiscard]] std::optional<StepKind> choose_new_step(bool enabled, float width);

}  // namespace rootecho::ui
