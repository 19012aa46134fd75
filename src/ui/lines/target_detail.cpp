#include "ui/lines/target_detail.hpp"

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/lines/review.hpp"

namespace rootecho::ui {
namespace {

constexpr double diameter_per_radius = 2;

void draw_title(App& app, const Target& target) {
  inline_text(text("Target {}", target.id), {heading_type, 0, true}, available().GetWidth() - 3 * touch_size);
  same_line(0);
  if (icon_button("Previous target", "chevron-left")) select_neighbour(app, -1);
  same_line(0);
  if (icon_button("Next target", "chevron-right")) select_neighbour(app, 1);
  same_line(0);
  if (icon_button("Close the target", "x")) app.place.selected.reset();
}

void draw_estimate(std::string_view name, const Estimate& estimate, const LengthUnit& unit, double factor,
                   float width) {
  const std::string range = range_text(estimate, unit, factor);
  figure(name, estimate_text(estimate, unit, factor), range.empty() ? "" : "90%: " + range, width);
}

void draw_verdict(App& app, const Target& target, Review review) {
  const float width = share(2);
  const bool is_kept = review != Review::none && review != Review::rejected;
  if (button("Accept", {"check", Look::plain, width, is_kept})) toggle_accepted(app, target);
  same_line();
  const std::string_view label = review == Review::added ? "Remove" : review == Review::rejected ? "Restore" : "Reject";
  if (button(label, {review == Review::rejected ? "rotate-ccw" : "x", Look::danger, width}))
    toggle_rejected(app, target);
}

void draw_facts(const Target& target, Units units) {
  fact("Position",
       target.position_m ? length_text(target.position_m, long_unit(units)) : text("trace {:.0f}", target.apex.trace));
  if (target.review == Review::added || target.review == Review::moved) {
    fact("Placed by", "you");
  } else {
    fact("Confidence", text("{:.0f}%", 100 * target.confidence));
  }
  if (target.kind != Material::unknown) fact("Material", target.kind == Material::metal ? "metal" : "not metal");
  if (target.apex_time_ns) fact("Echo time", text("{:.2f} ns", *target.apex_time_ns));
  if (target.velocity_m_per_ns) fact("Velocity", text("{:.4f} m/ns", *target.velocity_m_per_ns));
}

void draw_digs(App& app, const Target& target, TargetEdit said) {
  constexpr double least_m = 0.001, deepest_m = 100, thickest_m = 10;
  const Units units = app.project().units;
  if (number_field("Known depth", said.dug_depth_m, in_centimetres(units, {.low = least_m, .high = deepest_m}))) {
    edit_target(app, target, [&](TargetEdit& edit) { edit.dug_depth_m = said.dug_depth_m; });
  }
  if (number_field("Known diameter", said.dug_diameter_m,
                   in_centimetres(units, {.low = least_m, .high = thickest_m}))) {
    edit_target(app, target, [&](TargetEdit& edit) { edit.dug_diameter_m = said.dug_diameter_m; });
  }
  note("A known depth, to the top of the target, sets the velocity for the other targets.");
}

}  // namespace

void draw_target_detail(App& app, const Target& target) {
  const TargetEdit* edit = edit_of(app, target);
  TargetEdit said = edit != nullptr ? *edit : TargetEdit();
  const Units units = app.project().units;
  draw_title(app, target);
  const float width = share(2);
  draw_estimate(sentence(text("{} to top", app.wording().depth)), target.depth_m, short_unit(units), 1, width);
  same_line();
  draw_estimate("Diameter", target.radius_m, short_unit(units), diameter_per_radius, width);
  draw_verdict(app, target, said.review);
  if (!target.depth_m.reason.empty()) note(sentence(target.depth_m.reason));
  if (!target.radius_m.reason.empty() && target.radius_m.reason != target.depth_m.reason) {
    note(sentence(target.radius_m.reason));
  }
  {
    // Fields of their own for each target, so that words being typed never pass to another.
    const Scope scope(text("{} {}", app.place.line_id, target.id));
    if (text_field("Note", said.note, {.placeholder = "What you saw or did here"})) {
      edit_target(app, target, [&](TargetEdit& changed) { changed.note = said.note; }, text("note {}", target.id));
    }
    draw_facts(target, units);
    draw_digs(app, target, said);
  }
  app.draw_views(Slot::target_detail);
}

}  // namespace rootecho::ui
