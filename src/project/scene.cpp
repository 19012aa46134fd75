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

double period_ns(const SceneAntenna& antenna) { return 1000 / antenna.frequency_mhz; }

void check_antenna(const SceneAntenna& antenna, Ranges& ranges) {
  ranges.enter("antenna.");
  ranges.need("frequency_mhz", antenna.frequency_mhz, 25, 5000);
  const double wavelength_m = light_m_per_ns * period_ns(antenna);
  ranges.need("separation_m", antenna.separation_m, 0, 4 * wavelength_m, "at this frequency");
  ranges.need("height_m", antenna.height_m, 0, 4 * wavelength_m, "at this frequency");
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

void check_soil(const Soil& soil, const SceneLine& line, Ranges& ranges) {
  ranges.enter("soil.");
  ranges.need("permittivity", soil.permittivity, 1, max_permittivity);
  ranges.need("conductivity_s_per_m", soil.conductivity_s_per_m, 0, max_conductivity_s_per_m);
  ranges.need("variation", soil.variation, 0, 0.25);
  ranges.need("patch_size_m", soil.patch_size_m, 0.002, 20);
  const double section_m2 = line.length_m * velocity_from_permittivity(soil.permittivity) * line.time_window_ns / 2;
  ranges.need("stones_per_m2", soil.stones_per_m2, 0, max_stones / section_m2, "in a section of this size");
  ranges.need("layers' count", static_cast<double>(soil.layers.size()), 0, max_layers);
  double above_m = 0;
  for (std::size_t index = 0; index < soil.layers.size(); ++index) {
    const SoilLayer& layer = soil.layers[index];
    ranges.enter(text("soil.layers[{}].", index));
    ranges.need("depth_m", layer.depth_m, above_m + 0.001, max_depth_m, "as layers go from the top down");
    ranges.need("permittivity", layer.permittivity, 1, max_permittivity);
    ranges.need("conductivity_s_per_m", layer.conductivity_s_per_m, 0, max_conductivity_s_per_m);
    ranges.need("roughness_m", layer.roughness_m, 0, layer.depth_m / 4, "at this depth");
    above_m = layer.depth_m;
  }
}

void check_sizes_and_targets(const Scene& scene, Ranges& ranges) {
  double slowest = scene.soil.permittivity;
  for (const SoilLayer& layer : scene.soil.layers) slowest = std::max(slowest, layer.permittivity);
  const double wavelength_m = velocity_from_permittivity(slowest) * period_ns(scene.antenna);
  const std::string_view why = "at this frequency in this soil";
  ranges.enter("");
  if (scene.soil.stones_per_m2 > 0) {
    ranges.need("soil.stone_radius_m", scene.soil.stone_radius_m, 0.0005, wavelength_m, why);
  }
  ranges.need("targets' count", static_cast<double>(scene.targets.size()), 0, max_targets);
  for (std::size_t index = 0; index < scene.targets.size(); ++index) {
    const SceneTarget& target = scene.targets[index];
    ranges.enter(text("targets[{}].", index));
    ranges.need("position_m", target.position_m, -max_depth_m, scene.line.length_m + max_depth_m);
    ranges.need("depth_m", target.depth_m, 0, max_depth_m);
    ranges.need("radius_m", target.radius_m, 0.0002, max_radius_wavelengths * wavelength_m, why);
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

double time_zero_ns(const SceneAntenna& antenna) { return std::numbers::sqrt2 * period_ns(antenna); }

Result<void> check(const Scene& scene) {
  Ranges ranges;
  check_antenna(scene.antenna, ranges);
  check_line(scene.line, period_ns(scene.antenna), ranges);
  check_soil(scene.soil, scene.line, ranges);
  check_sizes_and_targets(scene, ranges);
  check_instrument(scene.instrument, period_ns(scene.antenna), ranges);
  return ranges.outcome();
}

}  // namespace rootecho
