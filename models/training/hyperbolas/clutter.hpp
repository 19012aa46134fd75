#pragma once

#include "site.hpp"

/// Everything in the ground that is no target. Each image has `rows_per_ns` rows a period and values of about 1.
namespace rootecho::training {

/// The echoes of uneven soil and small stones, to first order: a long strip, at 6 columns a wavelength.
[[nodiscard]] Image soil_texture(Random& random, const Site& site);

/// The same from the full-wave solver: true to the physics, but short, as it takes seconds.
[[nodiscard]] Image full_wave_texture(Random& random);

/// A radargram without its background, and with the same strength at every depth.
[[nodiscard]] Image evened(const Image& image);

/// A random part of a texture, mirrored as often as it takes to fill the size.
[[nodiscard]] Image piece_of(Random& random, const Image& texture, Eigen::Index rows, Eigen::Index columns);

/// Undulating layers, or sets of dipping beds that begin and end.
[[nodiscard]] Image layers(Random& random, const Site& site, Eigen::Index rows, Eigen::Index columns);

/// Flat bands of an antenna that rings, changing along the line as its contact with the ground does.
[[nodiscard]] Image ringing_bands(Random& random, Eigen::Index rows, Eigen::Index columns);

}  // namespace rootecho::training
