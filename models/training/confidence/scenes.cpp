#include "scenes.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "radargram/units.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/instrument.hpp"

namespace rootecho::training {
namespace {

double log_uniform(Random& random, double low, double high) {
  return std::exp(random.uniform(std::log(low), std::log(high)));
}

/// Mostly 0, and otherwise up to `most`.
double sometimes(Random& random, double chance, double most) {
  return random.chance(chance) ? random.uniform(0, most) : 0;
}

Soil random_soil(Random& random, double scale, double periods) {
  Soil soil{.permittivity = log_uniform(random, 3.5, 16),
            .conductivity_s_per_m = log_uniform(random, 0.001, 0.012) / scale,
            .variation = random.uniform(0.01, 0.07),
            .patch_size_m = log_uniform(random, 0.04, 0.16) * scale,
            .stones_per_m2 = sometimes(random, 0.15, 8) / (scale * scale),
            .stone_radius_m = 0.005 * scale};
  const double reach_m = velocity_from_permittivity(soil.permittivity) * periods * scale / 0.9 / 2;
  for (double depth_m = 0; random.chance(0.45);) {
    depth_m += random.uniform(0.15, 0.7) * reach_m;
    soil.layers.push_back({depth_m, soil.permittivity * log_uniform(random, 0.7, 1.9), soil.conductivity_s_per_m,
                           random.uniform(0, 0.025) * scale});
  }
  return soil;
}

SceneTarget random_target(Random& random, bool root, double scale) {
  if (root) {
    return {.radius_m = log_uniform(random, 0.004, 0.045) * scale,
            .permittivity = random.uniform(12, 30),
            .crossing_deg = 90 - sometimes(random, 0.25, 45),
            .dip_fade = sometimes(random, 0.25, 1.2) * random.uniform(-0.5, 0.5)};
  }
  const Substance material = random.chance(0.55)  ? Substance::metal
                             : random.chance(0.6) ? Substance::air
                                                  : Substance::plastic;
  return {.material = material,
          .radius_m = log_uniform(random, 0.008, 0.06) * scale,
          .crossing_deg = 90 - sometimes(random, 0.15, 40)};
}

void scatter_targets(Random& random, Scene& scene, double scale, double deepest_m) {
  const bool roots = random.chance(0.7);
  const int count = random.integer(1, 11);
  for (int tries = 0; tries < 40 && std::ssize(scene.targets) < count; ++tries) {
    SceneTarget target = random_target(random, roots, scale);
    target.position_m = random.uniform(0.01, 0.99) * scene.line.length_m;
    target.depth_m = random.uniform(0.06 * scale, deepest_m);
    const auto touches = [&](const SceneTarget& other) {
      return std::hypot(other.position_m - target.position_m, other.depth_m - target.depth_m) <
             0.1 * scale + 2 * std::max(other.radius_m, target.radius_m);
    };
    if (std::ranges::none_of(scene.targets, touches)) scene.targets.push_back(target);
  }
}

/// Bars lie close under the surface, which for a small antenna is hardly a period.
void lay_bars(Random& random, Scene& scene, double scale) {
  const double pitch_m = log_uniform(random, 0.16, 0.7) * scale, depth_m = log_uniform(random, 0.03, 0.3) * scale;
  for (double along_m = random.uniform(0.02, 0.9) * pitch_m; along_m < scene.line.length_m;) {
    scene.targets.push_back({Substance::metal, along_m, depth_m * random.uniform(0.92, 1.08), 0.009 * scale});
    along_m += pitch_m * random.uniform(0.9, 1.1);
  }
}

Instrument random_instrument(Random& random, double period_ns) {
  return {.phase_deg = random.uniform(-180, 180),
          .ringing = sometimes(random, 0.6, 0.45),
          .noise = log_uniform(random, 0.0002, 0.004),
          .gain_db = sometimes(random, 0.5, 20),
          .jitter_ns = sometimes(random, 0.7, 0.03) * period_ns,
          .coupling_variation = sometimes(random, 0.5, 0.1),
          .speed_variation = sometimes(random, 0.35, 0.12)};
}

/// A real antenna is no line source: it averages over its own width, which weakens the slanting arms.
void narrow_beam(Radargram& line, double deviation_traces) {
  const Radargram sharp = line;
  const auto reach = static_cast<int>(std::ceil(3 * deviation_traces));
  std::ranges::fill(line.values, 0.0F);
  for (int offset = -reach; offset <= reach; ++offset) {
    const auto weight = static_cast<float>(std::exp(-std::pow(offset / deviation_traces, 2) / 2));
    for (int column = 0; column < line.traces; ++column) {
      const std::span<const float> from = sharp.trace(std::clamp(column + offset, 0, line.traces - 1));
      for (int row = 0; row < line.samples; ++row) line.at(column, row) += weight * from[row];
    }
  }
}

/// Linear in both directions, and mirrored beyond the ends.
float value_at(const Radargram& radargram, double column, double row) {
  const auto mirrored = [](double index, int count) { return std::abs(std::remainder(index, 2 * (count - 1.001))); };
  const double across = mirrored(column, radargram.traces), down = mirrored(row, radargram.samples);
  const auto in_trace = [&](int trace) {
    const auto above = static_cast<int>(down);
    return std::lerp(radargram.at(trace, above), radargram.at(trace, above + 1), down - above);
  };
  const auto before = static_cast<int>(across);
  return static_cast<float>(std::lerp(in_trace(before), in_trace(before + 1), across - before));
}

double root_mean_square(const std::vector<float>& values) {
  return std::sqrt(std::inner_product(values.begin(), values.end(), values.begin(), 0.0) / values.size());
}

/// The ground is stretched to the scene's period, and to about its wavelength.
void overlay(Random& random, Radargram& line, const Radargram& ground, double frequency_mhz, double strength) {
  const double slower = frequency_mhz / ground.antenna.frequency_mhz.value_or(frequency_mhz);
  const double step = slower * line.axes.trace_spacing_m.value_or(1) / ground.axes.trace_spacing_m.value_or(1) *
                      log_uniform(random, 0.6, 2.5);
  const double start = random.uniform(0, 2.0 * ground.traces),
               later_ns = sometimes(random, 0.5, 0.3) * ground.time_window_ns();
  const auto gain = static_cast<float>(strength / root_mean_square(ground.values));
  for (int column = 0; column < line.traces; ++column) {
    for (int row = std::max(0, static_cast<int>(line.axes.row_at(0))); row < line.samples; ++row) {
      line.at(column, row) += gain * value_at(ground, start + column * step,
                                              ground.axes.row_at(later_ns + slower * line.axes.time_ns(row)));
    }
  }
}

}  // namespace

Scene random_scene(Random& random, const SceneAntenna& antenna) {
  const double scale = 900 / antenna.frequency_mhz, period_ns = 1000 / antenna.frequency_mhz;
  const double periods = random.uniform(9, 16);
  Scene scene{.soil = random_soil(random, scale, periods),
              .antenna = antenna,
              .line = {3 * scale, random.uniform(0.012, 0.022) * scale, periods * period_ns, 256},
              .instrument = random_instrument(random, period_ns),
              .seed = random.integer(1, 1'000'000)};
  const double layout = random.uniform();
  if (layout < 0.1) {
    lay_bars(random, scene, scale);
  } else if (layout < 0.7) {
    scatter_targets(random, scene, scale,
                    velocity_from_permittivity(scene.soil.permittivity) * 0.55 * scene.line.time_window_ns / 2);
  }
  return scene;
}

Radargram recorded(Random& random, const Scene& scene, std::span<const process::Prepared> real_ground) {
  Radargram line = simulate::fast_field(scene);
  const double wavelength_m = velocity_from_permittivity(scene.soil.permittivity) * 1000 / scene.antenna.frequency_mhz;
  if (random.chance(0.5)) narrow_beam(line, random.uniform(0.05, 0.2) * wavelength_m / scene.line.trace_spacing_m);
  if (random.chance(0.4)) {
    const double direct_wave = std::ranges::max(line.values);
    const Radargram& ground = real_ground[random.integer(0, static_cast<int>(real_ground.size()) - 1)].cleaned;
    overlay(random, line, ground, scene.antenna.frequency_mhz,
            direct_wave * log_uniform(random, 0.001, scene.targets.empty() ? 0.03 : 0.008));
  }
  simulate::apply_instrument(scene, line);
  // Most files do not say.
  if (random.chance(0.4)) line.antenna.separation_m.reset();
  return line;
}

}  // namespace rootecho::training
