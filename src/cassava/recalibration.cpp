#include "cassava/recalibration.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <ranges>
#include <vector>

#include <Eigen/Cholesky>

#include "cassava/estimate.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

constexpr int fewest_plants = 8, fewest_scans = 3, most_folds = 5;
/// With fewer, the largest and smallest errors do not yet span 90% of those to come.
constexpr int plants_for_own_range = 19;
constexpr double range_tail = 0.05;
/// Strongest first, which wins a tie. The first leaves only the scale.
constexpr std::array penalties{1e9, 1e4, 1e3, 1e2};
/// The slope on the estimate is one number that any harvest says something about, so it is held back far less.
constexpr double slope_penalty_share = 1e-3;

using Plants = std::vector<const HarvestedPlant*>;
using Corrections = std::array<Correction, penalties.size()>;

struct Fold {
  Plants training;
  Plants left_out;
};

/// Each scan's place in the order of first appearance.
std::map<std::uint64_t, int> number_scans(const Plants& plants) {
  std::map<std::uint64_t, int> numbers;
  for (const HarvestedPlant* plant : plants) numbers.try_emplace(plant->scan, numbers.size());
  return numbers;
}

std::vector<Fold> folds_of(const Plants& plants) {
  const auto numbers = number_scans(plants);
  std::vector<Fold> folds(std::min<std::size_t>(most_folds, numbers.size()));
  for (const HarvestedPlant* plant : plants) {
    const Fold* own = &folds[numbers.at(plant->scan) % folds.size()];
    for (Fold& fold : folds) (&fold == own ? fold.left_out : fold.training).push_back(plant);
  }
  return folds;
}

double mean_of(const Plants& plants, double HarvestedPlant::* value) {
  return mean(plants | std::views::transform(value));
}

Corrections fit_each_penalty(const Plants& plants) {
  constexpr double smallest_mean = 1e-6;
  const double scale = std::max(mean_of(plants, &HarvestedPlant::volume), smallest_mean) /
                       std::max(mean_of(plants, &HarvestedPlant::estimate), smallest_mean);
  Eigen::MatrixXd inputs(1 + plants.front()->scores.size(), plants.size());
  Eigen::VectorXd residuals(plants.size());
  for (std::size_t index = 0; index < plants.size(); ++index) {
    inputs.col(index) << plants[index]->estimate, plants[index]->scores;
    residuals[index] = plants[index]->volume / scale - plants[index]->estimate;
  }
  const Eigen::VectorXd centre = inputs.rowwise().mean();
  inputs.colwise() -= centre;
  // Only the lower half, which is all that the factorisation reads.
  Eigen::MatrixXd products = Eigen::MatrixXd::Zero(inputs.rows(), inputs.rows());
  products.selfadjointView<Eigen::Lower>().rankUpdate(inputs);
  const Eigen::VectorXd pull = inputs * residuals;

  Corrections corrections;
  std::ranges::transform(penalties, corrections.begin(), [&](double penalty) {
    Eigen::MatrixXd penalised = products;
    penalised(0, 0) += penalty * slope_penalty_share;
    penalised.diagonal().tail(penalised.rows() - 1).array() += penalty;
    const Eigen::VectorXd weights = penalised.llt().solve(pull);
    return Correction{scale, residuals.mean() - weights.dot(centre), weights};
  });
  return corrections;
}

Correction fit(const Plants& plants) {
  std::array<double, penalties.size()> squares{};
  for (const Fold& fold : folds_of(plants)) {
    const Corrections tried = fit_each_penalty(fold.training);
    for (std::size_t index = 0; index < tried.size(); ++index) {
      for (const HarvestedPlant* plant : fold.left_out)
        squares[index] += std::pow(tried[index].apply(plant->estimate, plant->scores) - plant->volume, 2);
    }
  }
  return fit_each_penalty(plants)[std::ranges::min_element(squares) - squares.begin()];
}

Accuracy accuracy_from(double error, const std::vector<double>& root_errors, const Accuracy& shipped) {
  // Of n ordered errors, the next falls below the k-th with probability k / (n + 1).
  const double count = root_errors.size();
  const double tail = std::max(0.0, (range_tail * (count + 1) - 1) / (count - 1));
  const Accuracy own{error, quantile(root_errors, tail), quantile(root_errors, 1 - tail)};
  if (count >= plants_for_own_range) return own;
  return {error, std::min(own.low, shipped.low), std::max(own.high, shipped.high)};
}

}  // namespace

double Correction::apply(double estimate, const Eigen::VectorXd& scores) const {
  return scale * std::max(0.0, estimate + intercept + weights[0] * estimate + weights.tail(scores.size()).dot(scores));
}

Volume Recalibration::volume(double estimate, const Eigen::VectorXd& scores) const {
  const double scale = correction.scale;
  const Volume unscaled = with_range(correction.apply(estimate, scores) / scale, accuracy);
  return {unscaled.value * scale, unscaled.low * scale, unscaled.high * scale};
}

Result<Recalibration> recalibrate(std::span<const HarvestedPlant> harvest, const Accuracy& shipped) {
  Plants plants;
  for (const HarvestedPlant& plant : harvest) plants.push_back(&plant);
  RecalibrationCheck check{static_cast<int>(plants.size()), static_cast<int>(number_scans(plants).size())};
  if (check.plants < fewest_plants || check.scans < fewest_scans) {
    return failure(ErrorKind::unsupported,
                   text("recalibrating needs {} harvested plants from {} scans, and there are {} from {}.",
                        fewest_plants, fewest_scans, check.plants, check.scans));
  }
  if (mean_of(plants, &HarvestedPlant::volume) == 0)
    return failure(ErrorKind::unsupported, "every harvested volume is 0; leave unknown ones empty.");

  const Correction correction = fit(plants);
  std::vector<double> root_errors;
  for (const Fold& fold : folds_of(plants)) {
    const Correction without = fit(fold.training);
    const double mean_volume = mean_of(fold.training, &HarvestedPlant::volume);
    for (const HarvestedPlant* plant : fold.left_out) {
      const double corrected = without.apply(plant->estimate, plant->scores);
      check.error_before += std::pow(plant->estimate - plant->volume, 2);
      check.error_after += std::pow(corrected - plant->volume, 2);
      check.error_of_mean += std::pow(mean_volume - plant->volume, 2);
      root_errors.push_back(to_root_scale(plant->volume / correction.scale) -
                            to_root_scale(corrected / correction.scale));
    }
  }
  for (double* error : {&check.error_before, &check.error_after, &check.error_of_mean})
    *error = std::sqrt(*error / check.plants);
  return Recalibration{correction, check, accuracy_from(check.error_after / correction.scale, root_errors, shipped)};
}

}  // namespace rootecho::cassava
