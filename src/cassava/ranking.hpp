#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "cassava/trained.hpp"

namespace rootecho::cassava {

struct RankedPlant {
  std::string genotype;
  std::uint64_t scan = 0;
  double volume = 0;
};

/// Each genotype's mean, largest first. With n plants of which n_s are in scan s, the variance of its error is
/// genotype + scan x sum (n_s / n)^2 + plant / n. Plants without a genotype are left out.
[[nodiscard]] std::vector<GenotypeRank> rank_genotypes(std::span<const RankedPlant> plants, const ErrorParts& errors);

}  // namespace rootecho::cassava
