#include "ui/lab/verdicts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "radargram/text.hpp"
#include "ui/kit/text.hpp"

namespace rootecho::ui::lab {
namespace {

/// A false alarm often lies beside a missed target, so its name goes underneath.
void paint_name(const ImRect& area, ImVec2 apex, Verdict verdict) {
  const bool under = verdict == Verdict::false_alarm;
  const float half_width = measure(name_of(verdict), {small_type, 0, true}).x / 2 + gap;
  const float x = ImClamp(apex.x, area.Min.x + half_width, area.Max.x - half_width);
  paint_tag({x, apex.y + (under ? 12.0F : -12.0F)}, name_of(verdict), under ? align::top : align::bottom,
            ink_of(verdict), ink::shadow);
}

/// Where the echo of a missed target should be; half way down if nothing says.
ImVec2 expected_apex(const Picture& picture, const Outcome& outcome, const Findings& findings) {
  const float x = picture.screen_x(picture.shape->axes.column_at(*outcome.true_position_m).value_or(0));
  if (!outcome.true_depth_m || !findings.velocity_m_per_ns) return {x, picture.area.GetCenter().y};
  const double path_m = std::hypot(2 * *outcome.true_depth_m, findings.antenna_separation_m);
  return {x, picture.screen_y(picture.row_at_time(path_m / *findings.velocity_m_per_ns))};
}

}  // namespace

Verdict verdict_of(const Outcome& outcome) {
  if (!outcome.true_position_m) return Verdict::false_alarm;
  return outcome.id ? Verdict::found : Verdict::missed;
}

std::string_view name_of(Verdict verdict) {
  return std::array{"Found", "Missed", "False alarm"}[std::to_underlying(verdict)];
}

ImU32 ink_of(Verdict verdict) { return std::array{ink::confirmed, ink::found, wrong_ink}[std::to_underlying(verdict)]; }

void paint_verdicts(const Chart& ground, const LineScore& score) {
  const Clip clip(ground.area);
  for (const Outcome& outcome : score.outcomes) {
    const ImU32 colour = ink_of(verdict_of(outcome));
    if (outcome.true_position_m && outcome.true_depth_m) {
      const Disc disc = disc_of(ground, {.position_m = *outcome.true_position_m,
                                         .depth_m = *outcome.true_depth_m,
                                         .radius_m = outcome.true_radius_m.value_or(0)});
      paint_ring(disc.centre, disc.radius + 10, colour);
    }
    if (outcome.position_m && outcome.depth_m)
      paint_cross(ground.to_screen(*outcome.position_m, *outcome.depth_m), colour);
  }
}

void paint_verdicts(const Picture& picture, const LineScore& score, const Findings& findings) {
  const Clip clip(picture.area);
  for (const Outcome& outcome : score.outcomes) {
    const Verdict verdict = verdict_of(outcome);
    if (verdict == Verdict::missed) {
      const ImVec2 apex = expected_apex(picture, outcome, findings);
      paint_ring(apex, 9, ink_of(verdict));
      paint_name(picture.area, apex, verdict);
    } else if (const auto target = std::ranges::find(findings.targets, outcome.id, &Target::id);
               target != findings.targets.end()) {
      paint_curve(picture, *target, ink_of(verdict), Emphasis::strong);
      paint_name(picture.area, picture.to_screen(target->apex), verdict);
    }
  }
}

void draw_tally(const Tally& tally) {
  const float width = share(3);
  figure("Found", text("{} of {}", tally.found, tally.targets),
         tally.recognition ? text("{:.0f}%", 100 * *tally.recognition) : "", width);
  same_line();
  figure("Missed", std::to_string(tally.targets - tally.found), {}, width);
  same_line();
  figure("False alarms", std::to_string(tally.false_alarms), text("{:.2f} a metre", tally.false_alarms_per_m), width);
}

}  // namespace rootecho::ui::lab
