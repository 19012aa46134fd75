#include "ui/lab/lesson_aids.hpp"

#include <cmath>

#include "radargram/text.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui::lab {
namespace {

double velocity_in(const Scene& scene) { return velocity_from_permittivity(scene.soil.permittivity); }

/// To the nearest point of the target, with transmitter and receiver taken as one.
double distance_m(const SceneTarget& target, double position_m) {
  return std::hypot(position_m - target.position_m, target.depth_m + target.radius_m) - target.radius_m;
}

void paint_hyperbola(const Picture& picture, const SceneTarget& target, double velocity_m_per_ns) {
  constexpr float dash = 7;
  const auto point_at = [&](float x) {
    const double position_m = picture.shape->axes.position_m(picture.column_at(x)).value_or(0);
    return place_of(picture, position_m, 2 * distance_m(target, position_m) / velocity_m_per_ns);
  };
  const Clip clip(picture.area);
  for (int index = 0; index * dash < picture.area.GetWidth(); index += 2) {
    const float x = picture.area.Min.x + index * dash;
    canvas().AddLine(point_at(x), point_at(x + dash), faded(ink::shadow, 0.5F), 5);
    canvas().AddLine(point_at(x), point_at(x + dash), ink::found, 2.5F);
  }
}

void paint_ray(const Attempt& now, const Drawn& drawn, Units units) {
  const double position_m = now.experiment.antenna_m(), path_m = distance_m(now.target, position_m);
  const double time_ns = 2 * path_m / velocity_in(now.scene);
  const ImVec2 foot = drawn.ground.to_screen(position_m, 0), root = disc_of(drawn.ground, now.target).centre;
  const bool on_the_left = foot.x < drawn.ground.area.GetCenter().x;
  const ImVec2 beside(on_the_left ? 2 * padding : -2 * padding, 0),
      alignment = on_the_left ? align::left : align::right;
  canvas().AddLine(foot, root, ink::found, 2.5F);
  paint_buried(drawn.ground, now.target);
  paint_tag(foot + beside - ImVec2(0, padding + 2),
            text("{} away · {:.1f} ns", length_text(path_m, short_unit(units)), time_ns), alignment);

  const Clip clip(drawn.picture->area);
  const ImVec2 echo = place_of(*drawn.picture, position_m, time_ns);
  canvas().AddLine(place_of(*drawn.picture, position_m, 0), echo, ink::found, 2.5F);
  paint_ring(echo, 7, ink::found);
}

/// The guess keeps the time of the apex, and so moves the depth.
void paint_guess(const Attempt& now, const Drawn& drawn, Units units) {
  SceneTarget guessed = now.target;
  guessed.depth_m *= now.guessed_m_per_ns / velocity_in(now.scene);
  paint_hyperbola(*drawn.picture, guessed, now.guessed_m_per_ns);
  const Clip clip(drawn.ground.area);
  const ImVec2 top = drawn.ground.to_screen(guessed.position_m, guessed.depth_m);
  paint_cross(top, ink::found);
  paint_tag(top + ImVec2(2 * padding, 0), length_text(guessed.depth_m, short_unit(units)) + " deep?", align::left);
}

void paint_both_sides(const Attempt& now, const Picture& picture) {
  constexpr float reach = 70;
  const double inside_m_per_ns = velocity_from_permittivity(*with_usual_values(now.target).permittivity);
  const double top_ns = 2 * now.target.depth_m / velocity_in(now.scene);
  const double delay_ns = 4 * now.target.radius_m / inside_m_per_ns;
  const ImVec2 top = place_of(picture, now.target.position_m, top_ns), across(reach, 0);
  const ImVec2 bottom = place_of(picture, now.target.position_m, top_ns + delay_ns);
  const Clip clip(picture.area);
  paint_dashes(top, top - across, ink::found);
  paint_tag(top - across, "Top", align::right, ink::found, ink::shadow);
  paint_dashes(bottom, bottom + across, ink::selected);
  paint_tag(bottom + across, text("Far side, +{:.1f} ns", delay_ns), align::left, ink::selected, ink::shadow);
}

}  // namespace

void paint_aid(const LessonStep& step, const Attempt& now, const Drawn& drawn, Units units) {
  if (!drawn.picture) return;
  if (step.aid == Aid::ray) paint_ray(now, drawn, units);
  if (step.aid == Aid::first_curve)
    paint_hyperbola(*drawn.picture, step.scene.targets.front(), velocity_in(step.scene));
  if (step.aid == Aid::guessed_curve) paint_guess(now, drawn, units);
  if (step.aid == Aid::both_sides) paint_both_sides(now, *drawn.picture);
}

}  // namespace rootecho::ui::lab
