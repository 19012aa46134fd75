#pragma once

#include <array>
#include <optional>
#include <vector>

#include "detect/network/grid.hpp"

namespace rootecho::detect::network {

/// The views of a radargram that a network may be shown. Each stays within about 4 of zero, whatever the input's units.
enum class Plane {
  /// Without wow but with the direct wave, which is the measure of an echo's strength and sign.
  recorded,
  /// Without background, and as a multiple of the clutter at its depth.
  processed,
  /// Automatic gain control of `processed` over one pulse.
  agc,
  /// Normalised cross-correlation of `processed` with the pulse.
  ncc,
  /// Size of the Sobel gradient of `processed`.
  sobel
};

/// Three channels; an empty one holds zeros.
using Encoding = std::array<std::optional<Plane>, 3>;

/// The configurations 1 to 12 of Branco et al. (2024), table 1.
inline constexpr std::array<Encoding, 12> encodings{{
    {Plane::processed, Plane::processed, Plane::processed},
    {Plane::processed, Plane::agc, std::nullopt},
    {Plane::processed, Plane::ncc, std::nullopt},
    {Plane::processed, Plane::sobel, std::nullopt},
    {Plane::processed, Plane::agc, Plane::ncc},
    {Plane::processed, Plane::agc, Plane::sobel},
    {Plane::agc, Plane::agc, Plane::agc},
    {Plane::agc, Plane::ncc, std::nullopt},
    {Plane::agc, Plane::sobel, std::nullopt},
    {Plane::agc, Plane::ncc, Plane::sobel},
    {Plane::ncc, Plane::ncc, Plane::ncc},
    {Plane::sobel, Plane::sobel, Plane::sobel},
}};

/// Makes the planes of a radargram that is on the networks' grid.
class Planes {
 public:
  explicit Planes(const Image& on_grid);

  [[nodiscard]] Image operator[](Plane plane) const;
  /// A network's input: the encoding's channels, and then `recorded`.
  [[nodiscard]] std::vector<Image> encoded(const Encoding& encoding) const;

 private:
  Image recorded_;
  /// `processed` before it is compressed.
  Image echoes_;
};

}  // namespace rootecho::detect::network
