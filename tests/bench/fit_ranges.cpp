// How often the 90% ranges hold the truth on random scenes from the FDTD solver, which the fit does not use.
// Arguments: the first seed and the number of scenes. Each takes some seconds.
#include <cstdio>
#include <cstdlib>

#include "fit/waveform/refinement.hpp"
#include "process/prepared.hpp"
#include "radargram/random.hpp"
#include "radargram/statistics.hpp"
#include "simulate/fdtd.hpp"
#include "simulate/instrument.hpp"
#include "simulate/section.hpp"
#include "support/cpu_time.hpp"

namespace {

using namespace rootecho;

Scene random_scene(int seed) {
  Random random(seed);
  Scene scene{.soil = {.permittivity = random.uniform(4, 10),
                       .conductivity_s_per_m = random.uniform(0.001, 0.006),
                       .variation = random.uniform(0.02, 0.07)},
              .antenna = {.separation_m = random.uniform(0.04, 0.1)},
              .line = {.length_m = 2.4, .trace_spacing_m = 0.03, .time_window_ns = 13},
              .instrument = {.phase_deg = random.uniform(-60, 60),
                             .ringing = random.uniform(0, 0.4),
                             .noise = random.uniform(0.0005, 0.003),
                             .gain_db = random.uniform(0, 15),
                             .jitter_ns = random.uniform(0, 0.01)},
              .seed = seed};
  double position_m = 0.3;
  while (position_m < 2.15) {
    const bool is_pipe = random.chance(0.2);
    scene.targets.push_back({is_pipe ? Substance::metal : Substance::root, position_m, random.uniform(0.12, 0.4),
                             random.uniform(0.006, 0.04)});
    if (!is_pipe) scene.targets.back().permittivity = random.uniform(scene.soil.permittivity + 5, 30);
    position_m += random.uniform(0.16, 0.36);
  }
  return scene;
}

struct Tally {
  std::vector<double> errors, widths;
  int held = 0;

  void add(const Estimate& estimate, double truth) {
    errors.push_back(estimate.value ? std::abs(*estimate.value / truth - 1) : 1);
    widths.push_back((estimate.high.value_or(0) - estimate.low.value_or(0)) / truth);
    held += estimate.low.value_or(0) <= truth && truth <= estimate.high.value_or(0) ? 1 : 0;
  }
  void print(const char* name) const {
    std::printf("%s: %d of %zu ranges hold; median width %.1f%%, median error %.1f%%\n", name, held, errors.size(),
                100 * median(widths), 100 * median(errors));
  }
};

}  // namespace

int main(int count, char** arguments) {
  const int first = count > 1 ? std::stoi(arguments[1]) : 1, scenes = count > 2 ? std::stoi(arguments[2]) : 6;
  Tally depths, radii;
  double fitting_ms = 0;
  for (int seed = first; seed < first + scenes; ++seed) {
    const Scene scene = random_scene(seed);
    Radargram line = simulate::blank_radargram(scene);
    line.values = simulate::fdtd_traces(scene, 0, line.traces, 0.004).value();
    simulate::apply_instrument(scene, line);
    line.axes.start_ns = 0;
    line.antenna = {.separation_m = scene.antenna.separation_m};
    const process::Prepared prepared = process::prepare(line).value();

    // Detection is stood in for by the truth, with the errors that it makes.
    Random random(seed);
    const Findings findings{
        .velocity_m_per_ns = velocity_from_permittivity(scene.soil.permittivity) * random.normal(1.02, 0.03),
        .velocity_source = VelocitySource::hyperbolas,
        .time_zero_ns = prepared.time_zero_ns,
        .antenna_separation_m = scene.antenna.separation_m,
        .frequency_mhz = prepared.raw.antenna.frequency_mhz};
    std::vector<Target> targets;
    for (const SceneTruth& truth : simulate::truth_of(scene)) {
      targets.push_back({.position_m = truth.target.position_m + random.normal(0, 0.005),
                         .apex_time_ns = truth.apex_time_ns + random.normal(0.1, 0.2),
                         .confidence = 1});
    }
    const double start_ms = testing::cpu_time_ms();
    targets = fit::refine({prepared.raw, prepared.direct_wave_ns, findings, targets}, [](double) {}).targets;
    fitting_ms += testing::cpu_time_ms() - start_ms;
    for (std::size_t index = 0; index < targets.size(); ++index) {
      depths.add(targets[index].depth_m, scene.targets[index].depth_m);
      radii.add(targets[index].radius_m, scene.targets[index].radius_m);
    }
  }
  depths.print("depth");
  radii.print("radius");
  std::printf("%.0f ms of processor time a target\n", fitting_ms / depths.errors.size());
}
