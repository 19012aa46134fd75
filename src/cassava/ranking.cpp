#include "cassava/ranking.hpp"

#include <algorithm>
#include <cmath>
#include <map>
#include <ranges>

#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

GenotypeRank summarise(const std::vector<RankedPlant>& plants, const ErrorParts& errors) {
  const double count = plants.size();
  std::map<std::uint64_t, int> by_scan;
  for (const RankedPlant& plant : plants) ++by_scan[plant.scan];
  double variance = errors.genotype + errors.plant / count;
  for (const auto& [scan, in_scan] : by_scan) variance += errors.scan * std::pow(in_scan / count, 2);

  const double volume = mean(plants | std::views::transform(&RankedPlant::volume));
  const double reach = ninety_percent_deviations * std::sqrt(variance);
  return {.genotype = plants.front().genotype,
          .plants = static_cast<int>(plants.size()),
          .scans = static_cast<int>(by_scan.size()),
          .volume = {volume, std::max(0.0, volume - reach), volume + reach}};
}

}  // namespace

std::vector<GenotypeRank> rank_genotypes(std::span<const RankedPlant> plants, const ErrorParts& errors) {
  std::map<std::string, std::vector<RankedPlant>> by_genotype;
  for (const RankedPlant& plant : plants) {
    if (!plant.genotype.empty()) by_genotype[lower_case(plant.genotype)].push_back(plant);
  }
  std::vector<GenotypeRank> ranking;
  ranking.reserve(by_genotype.size());
  for (const auto& [genotype, members] : by_genotype) ranking.push_back(summarise(members, errors));
  std::ranges::stable_sort(ranking, std::greater(), [](const GenotypeRank& rank) { return rank.volume.value; });

  for (GenotypeRank& rank : ranking) {
    const auto surely_larger = [&](const GenotypeRank& other) { return other.volume.low > rank.volume.high; };
    const auto surely_smaller = [&](const GenotypeRank& other) { return other.volume.high < rank.volume.low; };
    rank.best_rank = 1 + std::ranges::count_if(ranking, surely_larger);
    rank.worst_rank = ranking.size() - std::ranges::count_if(ranking, surely_smaller);
  }
  return ranking;
}

}  // namespace rootecho::cassava
