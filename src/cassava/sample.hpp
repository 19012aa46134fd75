#pragma once

#include <array>
#include <vector>

#include "cassava/stack.hpp"

/// A made-up trial to try the tools on. Each root is a point that returns a hyperbola, and a plant has more of them
/// the larger it is. That shows how scans look, and nothing about how accurate the models are.
namespace rootecho::cassava {

struct SimulatedPlant {
  /// On the left side.
  int column = 0;
  int apex_slice = 0;
  double volume = 0;
};

[[nodiscard]] std::array<SimulatedPlant, plants_per_scan> sample_plants(int scan);
[[nodiscard]] Scan sample_scan(int scan);

/// Three genotypes in two rows each, with a plant table and a harvest.
[[nodiscard]] CassavaTrial sample_trial();

/// A PNG for each of its slices, in a folder for each scan.
[[nodiscard]] std::vector<OutputFile> sample_pictures();

}  // namespace rootecho::cassava
