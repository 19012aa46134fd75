#pragma once

#include <span>

#include "process/prepared.hpp"
#include "project/scene.hpp"
#include "radargram/random.hpp"

namespace rootecho::training {

/// Soil, targets and instrument are all drawn at random, in proportion to the antenna's wavelength.
[[nodiscard]] Scene random_scene(Random& random, const SceneAntenna& antenna);

/// The scene's radargram. Some get a random piece of real ground laid over them.
[[nodiscard]] Radargram recorded(Random& random, const Scene& scene, std::span<const process::Prepared> real_ground);

}  // namespace rootecho::training
