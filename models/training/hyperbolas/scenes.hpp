#pragma once

#include "site.hpp"

namespace rootecho::training {

/// What lies between the targets: see clutter.hpp.
struct Textures {
  /// Of simulated soil.
  Image soil;
  /// Of real ground.
  const std::vector<Image>& recorded;
};

/// A random line over a site, through a random instrument, on a grid whose scale is somewhat wrong.
[[nodiscard]] Example random_scene(Random& random, const Site& site, const Textures& textures);

}  // namespace rootecho::training
