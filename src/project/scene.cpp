#include "project/scene.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "radargram/text.hpp"
#include "radargram/units.hpp"

namespace rootecho {
namespace {

constexpr double max_permittivity = 100;
constexpr double max_conductivity_s_per_m = 10;
constexpr double max_depth_m = 100;
constexpr double max_layers = 16;
constexpr double max_targets = 200;
constexpr double max_stones = 2000;
constexpr double max_traces = 4096;
constexpr double max_samples = 2048;
/// The work grows with the square of the window and of a target's size, both counted in cycles of the pulse.
constexpr double max_window_periods = 64;
constexpr double max_radius_wavelengths = 5;
/// Fewer would alias the top of the pulse's band.
constexpr double min_samples_per_period = 6;

/// About a minute in a browser.
constexpr double max_multiplications = 2e11;

/// Keeps the first value that is out of range.
class Ranges {
 public:
  void need(std::string_view field, double value, double low, double high, std::string_view why = {}) {
    if (!outcome_ || (value >= low && value <= high)) return;
    outcome_ = failure(ErrorKind::unreadable, text("{}{} is {:g}; give a value from {:.4g} to {:.4g}{}{}.", prefix_,
                                                   field, value, low, high, why.empty() ? "" : ", ", why));
  }
  void enter(std::string prefix) { prefix_ = std::move(prefix); }
  [[nodiscard]] const Result<void>& outcome() const { return outcome_; }

 private:
  std::string prefix_;
  Result<void> outcome_;
};

/// No less than the area that the record reaches, whatever the layers.
double section_m2(const Scene& scene) {
  return scene.line.length_m * velocity_from_permittivity(std::max(lowest_permittivity(scene.soil), 1.0)) *
         scene.line.time_window_ns / 2;
}

void check_antenna(const SceneAntenna& antenna, Ranges& ranges) {
  ranges.enter("antenna.");
  ranges.need("frequency_mhz", antenna.frequency_mhz, 25, 5000);
  const double farthest_m = 4 * wavelength_m(antenna, 1);
  ranges.need("separation_m", antenna.separation_m, 0, farthest_m, "at this frequency");
  ranges.need("height_m", antenna.height_m, 0, farthest_m, "at this frequency");
}

void check_line(const SceneLine& line, double period, Ranges& ranges) {
  ranges.enter("line.");
  ranges.need("trace_spacing_m", line.trace_spacing_m, 0.0005, 2);
  ranges.need("length_m", line.length_m, line.trace_spacing_m, (max_traces - 1) * line.trace_spacing_m,
              "at this trace spacing");
  ranges.need("time_window_ns", line.time_window_ns, 2 * period, max_window_periods * period, "at this frequency");
  ranges.need("samples", line.samples, std::ceil(min_samples_per_period * line.time_window_ns / period), max_samples,
              "at this frequency and time window");
}

void check_medium(double permittivity, double conductivity_s_per_m, const SceneAntenna& antenna, Ranges& ranges) {
  constexpr double max_loss_tangent = 4, siemens_per_m_per_mhz = 5.56e-5;
  ranges.need("permittivity", permittivity, 1, max_permittivity);
  ranges.need("conductivity_s_per_m", conductivity_s_per_m, 0,
              max_loss_tangent * siemens_per_m_per_mhz * antenna.frequency_mhz * permittivity,
              "beyond which this soil carries no wave of this frequency");
}

void check_soil(const Scene& scene, Ranges& ranges) {
  const Soil& soil = scene.soil;
  ranges.enter("soil.");
  check_medium(soil.permittivity, soil.conductivity_s_per_m, scene.antenna, ranges);
  ranges.need("variation", soil.variation, 0, 0.25);
  ranges.need("patch_size_m", soil.patch_size_m, 0.002, 20);
  ranges.need("stones_per_m2", soil.stones_per_m2, 0, max_stones / section_m2(scene), "in a section of this size");
  ranges.need("layers' count", static_cast<double>(soil.layers.size()), 0, max_layers);
  double above_m = 0;
  for (std::size_t index = 0; index < soil.layers.size(); ++index) {
    const SoilLayer& layer = soil.layers[index];
    ranges.enter(text("soil.layers[{}].", index));
    ranges.need("depth_m", layer.depth_m, above_m + 0.001, max_depth_m, "as layers go from the top down");
    check_medium(layer.permittivity, layer.conductivity_s_per_m, scene.antenna, ranges);
    ranges.need("roughness_m", layer.roughness_m, 0, layer.depth_m / 4, "at this depth");
    above_m = layer.depth_m;
  }
}

void check_sizes_and_targets(const Scene& scene, Ranges& ranges) {
  const double shortest_m = wavelength_m(scene.antenna, highest_permittivity(scene.soil));
  const std::string_view why = "at this frequency in this soil";
  ranges.enter("");
  if (scene.soil.stones_per_m2 > 0) {
    ranges.need("soil.stone_radius_m", scene.soil.stone_radius_m, 0.0005, shortest_m, why);
  }
  ranges.need("targets' count", static_cast<double>(scene.targets.size()), 0, max_targets);
  for (std::size_t index = 0; index < scene.targets.size(); ++index) {
    const SceneTarget& target = scene.targets[index];
    ranges.enter(text("targets[{}].", index));
    ranges.need("position_m", target.position_m, -max_depth_m, scene.line.length_m + max_depth_m);
    ranges.need("depth_m", target.depth_m, 0, max_depth_m);
    ranges.need("radius_m", target.radius_m, 0.0002, max_radius_wavelengths * shortest_m, why);
    ranges.need("permittivity", target.permittivity.value_or(1), 1, max_permittivity);
    ranges.need("conductivity_s_per_m", target.conductivity_s_per_m.value_or(0), 0, max_conductivity_s_per_m);
    ranges.need("crossing_deg", target.crossing_deg, 0, 90);
    ranges.need("dip_fade", target.dip_fade, -1, 1);
  }
}

void check_instrument(const Instrument& instrument, double period, Ranges& ranges) {
  ranges.enter("instrument.");
  ranges.need("phase_deg", instrument.phase_deg, -360, 360);
  ranges.need("ringing", instrument.ringing, 0, 0.9);
  ranges.need("noise", instrument.noise, 0, 1);
  ranges.need("gain_db", instrument.gain_db, 0, 100);
  ranges.need("clip", instrument.clip, 0.001, 1);
  ranges.need("jitter_ns", instrument.jitter_ns, 0, period / 2, "at this frequency");
  ranges.need("coupling_variation", instrument.coupling_variation, 0, 0.5);
  ranges.need("speed_variation", instrument.speed_variation, 0, 0.5);
}

/// Roughly what the fast model spends on a scene: for each cylinder, frequencies x plane waves x orders x traces.
double multiplications(const Scene& scene) {
  constexpr double per_squared_period = 60, orders_per_wavelength = 12, fewest_orders = 3, setup_in_traces = 200;
  const double periods = scene.line.time_window_ns / period_ns(scene.antenna);
  const double shortest_m = wavelength_m(scene.antenna, highest_permittivity(scene.soil));
  const double waves = per_squared_period * periods * periods * std::sqrt(highest_permittivity(scene.soil));
  const double heard_m = velocity_from_permittivity(scene.soil.permittivity) * scene.line.time_window_ns;
  const auto work = [&](double radius_m, double crossing_deg) {
    const double length_m =
        std::min(scene.line.length_m, heard_m / std::abs(std::sin(crossing_deg * std::numbers::pi / 180)));
    return waves * (fewest_orders + orders_per_wavelength * radius_m / shortest_m) *
           (setup_in_traces + length_m / scene.line.trace_spacing_m);
  };
  double sum =
      scene.soil.stones_per_m2 * section_m2(scene) * work(scene.soil.stone_radius_m, SceneTarget{}.crossing_deg);
  for (const SceneTarget& target : scene.targets) sum += work(target.radius_m, target.crossing_deg);
  return sum;
}

}  // namespace

int trace_count(const SceneLine& line) {
  return static_cast<int>(std::lround(line.length_m / line.trace_spacing_m)) + 1;
}

SceneTarget with_usual_values(SceneTarget target) {
  const auto usually = [&](double permittivity, double conductivity_s_per_m) {
    target.permittivity = target.permittivity.value_or(permittivity);
    target.conductivity_s_per_m = target.conductivity_s_per_m.value_or(conductivity_s_per_m);
  };
  switch (target.material) {
    case Substance::root:
      usually(20, 0.005);
      break;
    case Substance::plastic:
      usually(80, 0.05);
      break;
    case Substance::air:
      usually(1, 0);
      break;
    case Substance::stone:
      usually(5, 0.0001);
      break;
    case Substance::metal:
      target.permittivity = target.conductivity_s_per_m = std::nullopt;
      break;
  }
  return target;
}

double period_ns(const SceneAntenna& antenna) { return 1000 / antenna.frequency_mhz; }

double wavelength_m(const SceneAntenna& antenna, double permittivity) {
  return velocity_from_permittivity(permittivity) * period_ns(antenna);
}

double lowest_permittivity(const Soil& soil) {
  double lowest = soil.permittivity;
  for (const SoilLayer& layer : soil.layers) lowest = std::min(lowest, layer.permittivity);
  return lowest;
}

double highest_permittivity(const Soil& soil) {
  double highest = soil.permittivity;
  for (const SoilLayer& layer : soil.layers) highest = std::max(highest, layer.permittivity);
  return highest;
}

double time_zero_ns(const SceneAntenna& antenna) { return std::numbers::sqrt2 * period_ns(antenna); }

Result<void> check(const Scene& scene) {
  Ranges ranges;
  check_antenna(scene.antenna, ranges);
  check_line(scene.line, period_ns(scene.antenna), ranges);
  check_soil(scene, ranges);
  check_sizes_and_targets(scene, ranges);
  check_instrument(scene.instrument, period_ns(scene.antenna), ranges);
  if (ranges.outcome() && multiplications(scene) > max_multiplications) {
    return failure(ErrorKind::too_large,
                   "this scene would take minutes to draw; shorten line.time_window_ns, widen line.trace_spacing_m, "
                   "or have fewer or smaller targets and stones.");
  }
  return ranges.outcome();
}

}  // namespace rootecho
