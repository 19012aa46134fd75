#pragma once

#include <functional>
#include <optional>
#include <string>

#include "ui/shell/app.hpp"

/// What a person does to the targets of the showing line. A `target` is one of `app.findings()`.
namespace rootecho::ui {

/// What has been said about the target; null if nothing.
[[nodiscard]] const TargetEdit* edit_of(const App& app, const Target& target);
void edit_target(App& app, const Target& target, const std::function<void(TargetEdit&)>& change,
                 const std::string& gesture = {});

/// Each takes itself back when done twice. Rejecting a target that was added removes it.
void toggle_accepted(App& app, const Target& target);
void toggle_rejected(App& app, const Target& target);
void move_target(App& app, const Target& target, const PlacedCurve& curve);
/// Fits a hyperbola near the point, and selects it.
void add_target(App& app, GridPoint near);

/// Neither sure nor reviewed.
[[nodiscard]] bool is_doubtful(const Target& target);
/// In all lines.
[[nodiscard]] int doubtful_count(const App& app);
/// Goes on along the line and then through the other lines, and round again.
void select_next_doubtful(App& app);
/// `step` is 1 or -1.
void select_neighbour(App& app, int step);

[[nodiscard]] std::size_t kept_count(const Findings& findings);

}  // namespace rootecho::ui
