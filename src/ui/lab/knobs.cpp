#include "ui/lab/knobs.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui::lab {
namespace {

constexpr bool logarithmic = true;

std::string percent(double fraction) { return figures(100 * fraction, 2) + "%"; }

bool material_choice(SceneTarget& target) {
  if (!choice("Material", target.material, substance_names())) return false;
  target.permittivity = target.conductivity_s_per_m = std::nullopt;
  return true;
}

bool diameter_slider(SceneTarget& target, Units units) {
  double diameter_m = 2 * target.radius_m;
  if (!slider("Diameter", diameter_m, {0.005, 0.2, length_text(diameter_m, short_unit(units)), 0, logarithmic}))
    return false;
  target.radius_m = diameter_m / 2;
  return true;
}

bool permittivity_slider(SceneTarget& target) {
  std::optional<double> value = with_usual_values(target).permittivity;
  if (!value || !slider("Its permittivity", *value, {1, 81, figures(*value, 2), 0, logarithmic})) return false;
  target.permittivity = value;
  return true;
}

bool target_knob(Knob knob, const Scene& scene, SceneTarget& target, Units units) {
  const double deepest_m = velocity_from_permittivity(scene.soil.permittivity) * scene.line.time_window_ns / 2;
  switch (knob) {
    case Knob::material:
      return material_choice(target);
    case Knob::position:
      return slider("Position", target.position_m,
                    {0, scene.line.length_m, length_text(target.position_m, long_unit(units))});
    case Knob::depth:
      return slider("Depth", target.depth_m, {0.01, 0.8 * deepest_m, length_text(target.depth_m, short_unit(units))});
    case Knob::diameter:
      return diameter_slider(target, units);
    case Knob::target_permittivity:
      return permittivity_slider(target);
    default:
      return slider("Crossing angle", target.crossing_deg, {0, 90, text("{:.0f}°", target.crossing_deg), 1});
  }
}

/// The record stays as long after time zero, so that the picture keeps its scale.
bool frequency_slider(Scene& scene) {
  const double before_ns = time_zero_ns(scene.antenna);
  double& frequency_mhz = scene.antenna.frequency_mhz;
  if (!slider("Frequency", frequency_mhz, {250, 2000, text("{:.0f} MHz", frequency_mhz), 0, logarithmic})) return false;
  frequency_mhz = 10 * std::round(frequency_mhz / 10);
  scene.line.time_window_ns += time_zero_ns(scene.antenna) - before_ns;
  return true;
}

/// The traces spread out, so that a longer line is no slower.
bool length_slider(SceneLine& line, Units units) {
  const int gaps = trace_count(line) - 1;
  if (!slider("Line length", line.length_m, {1, 8, length_text(line.length_m, long_unit(units)), 0.1})) return false;
  line.trace_spacing_m = line.length_m / gaps;
  return true;
}

bool scene_knob(Knob knob, Scene& scene, Units units) {
  Soil& soil = scene.soil;
  SceneAntenna& antenna = scene.antenna;
  Instrument& faults = scene.instrument;
  switch (knob) {
    case Knob::permittivity:
      return slider(
          "Soil permittivity", soil.permittivity,
          {3, 30,
           text("{} · {:.3f} m/ns", figures(soil.permittivity, 2), velocity_from_permittivity(soil.permittivity)), 0,
           logarithmic});
    case Knob::conductivity:
      return slider("Soil conductivity", soil.conductivity_s_per_m,
                    {0.0005, 0.15, figures(1000 * soil.conductivity_s_per_m, 2) + " mS/m", 0, logarithmic});
    case Knob::unevenness:
      return slider("Unevenness", soil.variation, {0, 0.2, percent(soil.variation), 0.005});
    case Knob::stones:
      return slider("Stones", soil.stones_per_m2, {0, 30, text("{:.0f} per m²", soil.stones_per_m2), 1});
    case Knob::frequency:
      return frequency_slider(scene);
    case Knob::separation:
      return slider("Antenna separation", antenna.separation_m,
                    {0, 0.3, length_text(antenna.separation_m, short_unit(units)), 0.005});
    case Knob::height:
      return slider("Antenna height", antenna.height_m,
                    {0, 0.2, length_text(antenna.height_m, short_unit(units)), 0.005});
    case Knob::length:
      return length_slider(scene.line, units);
    case Knob::time_window:
      return slider("Time window", scene.line.time_window_ns, {5, 60, figures(scene.line.time_window_ns) + " ns", 1});
    case Knob::noise:
      return slider("Noise", faults.noise, {0, 0.02, percent(faults.noise), 0.0002});
    case Knob::ringing:
      return slider("Ringing", faults.ringing, {0, 0.8, percent(faults.ringing), 0.02});
    case Knob::phase:
      return slider("Wavelet phase", faults.phase_deg, {-180, 180, text("{:.0f}°", faults.phase_deg), 5});
    case Knob::gain:
      return slider("Gain", faults.gain_db, {0, 50, text("{:.0f} dB", faults.gain_db), 1});
    case Knob::clipping:
      return slider("Clipping level", faults.clip, {0.01, 1, percent(faults.clip), 0, logarithmic});
    case Knob::jitter:
      return slider("Timing jitter", faults.jitter_ns, {0, 0.1, text("{:.0f} ps", 1000 * faults.jitter_ns), 0.002});
    default:
      return slider("Uneven walking", faults.speed_variation, {0, 0.5, percent(faults.speed_variation), 0.02});
  }
}

void keep_enough_samples(Scene& scene) {
  constexpr double samples_per_period = 8;
  const double needed = std::ceil(samples_per_period * scene.line.time_window_ns / period_ns(scene.antenna));
  scene.line.samples = std::max(scene.line.samples, static_cast<int>(needed));
}

}  // namespace

void draw_knobs(Experiment& experiment, const std::vector<Knob>& knobs, Units units) {
  for (const Knob knob : knobs) {
    Scene scene = experiment.scene();
    const bool changed =
        knob > Knob::crossing
            ? scene_knob(knob, scene, units)
            : experiment.selected >= 0 && target_knob(knob, scene, scene.targets[experiment.selected], units);
    if (!changed) continue;
    if (knob == Knob::frequency || knob == Knob::time_window) keep_enough_samples(scene);
    experiment.change(std::move(scene));
    if (knob == Knob::time_window) experiment.fit_depth();
  }
}

}  // namespace rootecho::ui::lab
