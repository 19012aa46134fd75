#pragma once

#include <cstdint>

#include <boost/random/mersenne_twister.hpp>

namespace rootecho {

/// Seeded draws that are the same natively and in WASM, which the standard distributions are not.
class Random {
 public:
  explicit Random(std::uint32_t seed) : engine_(seed) {}
  [[nodiscard]] double uniform(double low = 0, double high = 1);
  [[nodiscard]] double normal(double mean = 0, double deviation = 1);
  /// Both ends included.
  [[nodiscard]] int integer(int low, int high);
  [[nodiscard]] bool chance(double probability) { return uniform() < probability; }

 private:
  boost::random::mt19937 engine_;
};

}  // namespace rootecho
