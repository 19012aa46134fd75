#pragma once

#include <array>
#include <cstring>

#include "process/fft.hpp"

namespace rootecho::process {

/// The four values at an address that need not be aligned.
[[nodiscard]] inline Quad load_quad(const float* values) {
  Quad quad;
  std::memcpy(&quad, values, sizeof quad);
  return quad;
}

inline void store_quad(Quad quad, float* values) { std::memcpy(values, &quad, sizeof quad); }

/// The columns of the square whose rows are given.
[[nodiscard]] inline std::array<Quad, 4> transposed(Quad a, Quad b, Quad c, Quad d) {
  const Quad ab_left = __builtin_shufflevector(a, b, 0, 4, 1, 5), ab_right = __builtin_shufflevector(a, b, 2, 6, 3, 7);
  const Quad cd_left = __builtin_shufflevector(c, d, 0, 4, 1, 5), cd_right = __builtin_shufflevector(c, d, 2, 6, 3, 7);
  return {__builtin_shufflevector(ab_left, cd_left, 0, 1, 4, 5), __builtin_shufflevector(ab_left, cd_left, 2, 3, 6, 7),
          __builtin_shufflevector(ab_right, cd_right, 0, 1, 4, 5),
          __builtin_shufflevector(ab_right, cd_right, 2, 3, 6, 7)};
}

}  // namespace rootecho::process
