#pragma once

#include "project/requests/evaluation.hpp"
#include "ui/lab/section.hpp"

/// A score, drawn over the ground and the radargram.
namespace rootecho::ui::lab {

enum class Verdict { found, missed, false_alarm };

[[nodiscard]] Verdict verdict_of(const Outcome& outcome);
[[nodiscard]] std::string_view name_of(Verdict verdict);
[[nodiscard]] ImU32 ink_of(Verdict verdict);

/// A ring around each true target, and a cross at each place that was reported.
void paint_verdicts(const Chart& ground, const LineScore& score);
/// The reported hyperbolas, and a ring where the echo of each missed target should be.
void paint_verdicts(const Picture& picture, const LineScore& score, const Findings& findings);

/// Found, missed and false alarms, side by side.
void draw_tally(const Tally& tally);

}  // namespace rootecho::ui::lab
