#pragma once

#include <cstdint>
#include <vector>

#include "project/scene.hpp"
#include "radargram/radargram.hpp"
#include "simulate/ground.hpp"

/// What a scene's seed decides and what its numbers imply, the same for both solvers.
namespace rootecho::simulate {

/// Each use of the seed has draws of its own, so that changing one setting leaves the rest as they were.
enum class Draws : std::uint8_t { patches, grain, stones, walk, timing, coupling, noise, layers };
[[nodiscard]] std::uint32_t seed_for(const Scene& scene, Draws draws);

/// A smooth random surface of mean 0 and standard deviation 1, whose features are about 1 across.
[[nodiscard]] double smooth_noise(std::uint32_t seed, double x, double y);

/// The permittivity at a point over its layer's mean, less 1. A layer of air is even.
[[nodiscard]] double soil_deviation(const Scene& scene, double position_m, double depth_m);
[[nodiscard]] double layer_depth_m(const Scene& scene, std::size_t layer, double position_m);

/// How deep the record reaches.
[[nodiscard]] double section_depth_m(const Scene& scene);
/// None overlaps a target.
[[nodiscard]] std::vector<SceneTarget> stones_of(const Scene& scene);

/// Where each trace was really taken, at an uneven walking speed. The first and the last are where the file says.
[[nodiscard]] std::vector<double> antenna_positions_m(const Scene& scene);

/// Zeros, with the scene's axes: time counts from the pulse's peak, so the record starts before 0.
[[nodiscard]] Radargram blank_radargram(const Scene& scene);

/// Two-way time of the echo from a target's near side along straight rays, with the antenna's midpoint at a position.
[[nodiscard]] double travel_time_ns(const Ground& ground, const SceneTarget& target, double position_m);

/// The targets whose apex lies within the line, in the scene's order; it may be later than the record's end.
/// Stones are clutter and are left out.
[[nodiscard]] std::vector<SceneTruth> truth_of(const Scene& scene);

}  // namespace rootecho::simulate
