#include "simulate/section.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "radargram/random.hpp"

namespace rootecho::simulate {
namespace {

/// Soil has patches, and a finer grain that scatters more; the squares of their shares add up to 1.
constexpr double grain_share = 0.28, patch_share = 0.96;
constexpr double grains_per_patch = 3.3;
/// A layer undulates over this many times its mean depth.
constexpr double undulation_over_depth = 0.8;
constexpr double traces_per_change_of_pace = 15;

/// The finaliser of SplitMix64.
std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
  bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
  return bits ^ (bits >> 31);
}

/// Uniform from -1 to 1. A hash rather than a table, so that soil stays put when the line grows.
double lattice_value(std::uint32_t seed, std::int64_t column, std::int64_t row) {
  const auto place = static_cast<std::uint64_t>(column * 0x100000 + row);
  return static_cast<std::int32_t>(scrambled(place ^ (std::uint64_t{seed} << 32))) * 0x1p-31;
}

std::array<double, 4> cubic_spline_weights(double fraction) {
  const double rest = 1 - fraction;
  const auto outer = [](double near) { return near * near * near / 6; };
  const auto inner = [](double far) { return 2.0 / 3 - far * far * (1 - far / 2); };
  return {outer(rest), inner(fraction), inner(rest), outer(fraction)};
}

bool overlap(const SceneTarget& first, const SceneTarget& second) {
  const double drop_m = first.depth_m + first.radius_m - second.depth_m - second.radius_m;
  return std::hypot(first.position_m - second.position_m, drop_m) < first.radius_m + second.radius_m;
}

}  // namespace

std::uint32_t seed_for(const Scene& scene, Draws draws) {
  return static_cast<std::uint32_t>(scrambled(static_cast<std::uint64_t>(scene.seed) << 8 | std::to_underlying(draws)));
}

double smooth_noise(std::uint32_t seed, double x, double y) {
  // The uniform values' deviation, times the mean sum of a cubic B-spline's squared weights.
  constexpr double deviation = std::numbers::inv_sqrt3 * 151 / 315;
  const double left = std::floor(x), top = std::floor(y);
  const std::array across = cubic_spline_weights(x - left), down = cubic_spline_weights(y - top);
  double sum = 0;
  for (int column = 0; column < 4; ++column) {
    for (int row = 0; row < 4; ++row) {
      sum += across[column] * down[row] *
             lattice_value(seed, static_cast<std::int64_t>(left) + column, static_cast<std::int64_t>(top) + row);
    }
  }
  return sum / deviation;
}

double soil_deviation(const Scene& scene, double position_m, double depth_m) {
  double permittivity = scene.soil.permittivity;
  for (const SoilLayer& layer : scene.soil.layers) {
    if (layer.depth_m < depth_m) permittivity = layer.permittivity;
  }
  if (scene.soil.variation == 0 || permittivity == 1) return 0;
  const double x = position_m / scene.soil.patch_size_m, y = depth_m / scene.soil.patch_size_m;
  // The grain's lattice is turned, or its rows would echo as layers.
  const Complex turned = Complex(x, y) * Complex(0.8, 0.6) * grains_per_patch;
  return scene.soil.variation *
         (patch_share * smooth_noise(seed_for(scene, Draws::patches), x, y) +
          grain_share * smooth_noise(seed_for(scene, Draws::grain), turned.real(), turned.imag()));
}

double layer_depth_m(const Scene& scene, std::size_t layer, double position_m) {
  const SoilLayer& level = scene.soil.layers[layer];
  const double along = position_m / (undulation_over_depth * level.depth_m);
  const double own_row = 4.0 * static_cast<double>(layer) + 0.25;
  return level.depth_m + level.roughness_m * smooth_noise(seed_for(scene, Draws::layers), along, own_row);
}

double section_depth_m(const Scene& scene) {
  return ground_of(scene).depth_after_m((scene.line.time_window_ns - time_zero_ns(scene.antenna)) / 2);
}

std::vector<SceneTarget> stones_of(const Scene& scene) {
  const double depth_m = section_depth_m(scene);
  Random random(seed_for(scene, Draws::stones));
  std::vector<SceneTarget> stones;
  for (auto left = std::lround(scene.soil.stones_per_m2 * scene.line.length_m * depth_m); left > 0; --left) {
    const SceneTarget stone{.material = Substance::stone,
                            .position_m = random.uniform(0, scene.line.length_m),
                            .depth_m = random.uniform(0.03, 1) * depth_m,
                            .radius_m = random.uniform(0.5, 1.5) * scene.soil.stone_radius_m,
                            .permittivity = random.uniform(4, 8)};
    const auto in_the_way = [&](const SceneTarget& target) { return overlap(stone, target); };
    if (std::ranges::none_of(scene.targets, in_the_way)) stones.push_back(stone);
  }
  return stones;
}

std::vector<double> antenna_positions_m(const Scene& scene) {
  const int traces = trace_count(scene.line);
  std::vector<double> positions_m(traces);
  for (int trace = 1; trace < traces; ++trace) {
    const double pace = smooth_noise(seed_for(scene, Draws::walk), trace / traces_per_change_of_pace, 0.25);
    positions_m[trace] = positions_m[trace - 1] + std::exp(scene.instrument.speed_variation * pace);
  }
  const double scale = (traces - 1) / positions_m.back() * scene.line.trace_spacing_m;
  for (double& position_m : positions_m) position_m *= scale;
  return positions_m;
}

Radargram blank_radargram(const Scene& scene) {
  return Radargram::zeros(trace_count(scene.line), scene.line.samples,
                          {.sample_interval_ns = scene.line.time_window_ns / scene.line.samples,
                           .start_ns = -time_zero_ns(scene.antenna),
                           .trace_spacing_m = scene.line.trace_spacing_m},
                          {scene.antenna.frequency_mhz, scene.antenna.separation_m});
}

double travel_time_ns(const Ground& ground, const SceneTarget& target, double position_m) {
  const double axis_m = target.depth_m + target.radius_m;
  const double slowness = target.depth_m > 0 ? ground.vertical_time_ns(target.depth_m) / target.depth_m
                                             : 1 / velocity_from_permittivity(ground.strata[0].medium.permittivity);
  const double offset_m = (position_m - target.position_m) * std::sin(target.crossing_deg * pi / 180);
  const double half_m = ground.antenna_separation_m / 2;
  const double path_m = std::hypot(offset_m - half_m, axis_m) + std::hypot(offset_m + half_m, axis_m);
  return (path_m - 2 * target.radius_m) * slowness + 2 * ground.antenna_height_m / light_m_per_ns;
}

std::vector<SceneTruth> truth_of(const Scene& scene) {
  const Axes walked{.positions_m = antenna_positions_m(scene)};
  const double interval_ns = scene.line.time_window_ns / scene.line.samples;
  const Ground ground = ground_of(scene);
  std::vector<SceneTruth> truth;
  for (const SceneTarget& target : scene.targets) {
    const bool on_the_line = target.position_m >= 0 && target.position_m <= scene.line.length_m;
    if (target.material == Substance::stone || !on_the_line) continue;
    const double time_ns = travel_time_ns(ground, target, target.position_m);
    const double trace = walked.column_at(target.position_m).value_or(0);
    truth.push_back(
        {with_usual_values(target), time_ns, {trace, (time_ns + time_zero_ns(scene.antenna)) / interval_ns}});
    truth.back().target.position_m = trace * scene.line.trace_spacing_m;
  }
  return truth;
}

}  // namespace rootecho::simulate
