#include "cassava/estimate.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "cassava/descriptors.hpp"
#include "cassava/plants.hpp"
#include "project/names.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

/// The training scans' sizes, with a tenth to spare along the row.
constexpr int trained_rows = 14, fewest_trained_columns = 760, most_trained_columns = 1310;

double standard_score(float input, std::size_t index) {
  return (input - trained().input_means.at(index)) / trained().input_spreads[index];
}

double from_root_scale(double root, double variance = 0) {
  return std::max(0.0, std::pow(std::max(0.0, root), 2) + variance - trained().root_offset);
}

double linear_volume(const LinearWeights& model, const Eigen::VectorXd& scores, const std::vector<float>& labels) {
  const double from_radar = std::inner_product(scores.begin(), scores.end(), model.weights.begin(), model.intercept);
  const double root =
      std::inner_product(labels.begin(), labels.end(), model.weights.begin() + scores.size(), from_radar);
  return from_root_scale(root, model.variance);
}

std::string unfamiliarity(const Scan& scan, const std::vector<float>& row) {
  for (const std::optional<Stack>& stack : scan.sides) {
    if (!stack) continue;
    if (stack->rows != trained_rows || stack->columns < fewest_trained_columns ||
        stack->columns > most_trained_columns) {
      return text("its slices are {} x {} pixels, unlike the training scans' 850-1190 x {}.", stack->columns,
                  stack->rows, trained_rows);
    }
  }
  double squares = 0, count = 0;
  for (std::size_t index = 0; index < row.size(); ++index) {
    if (std::isnan(row[index])) continue;
    squares += std::pow(standard_score(row[index], index), 2);
    ++count;
  }
  if (std::sqrt(squares / count) <= trained().familiar_distance) return {};
  return "its echoes are unlike those of the training scans.";
}

void warn_of_ranges(const Scan& scan, std::span<const PlantRow> rows, std::vector<std::string>& warnings) {
  for (const PlantRow& row : rows) {
    const std::optional<Stack>& stack = scan.sides[std::to_underlying(row.side)];
    if (!stack || !row.slices) continue;
    if (row.slices->first < stack->slices.first || row.slices->last > stack->slices.last) {
      warnings.push_back(text("the range of {} is cut to the slices that there are, {}-{}.", row.id,
                              stack->slices.first, stack->slices.last));
    }
  }
}

}  // namespace

MeasuredScan measure_scan(const Scan& scan, const CassavaScan& given, std::span<const PlantRow> rows) {
  MeasuredScan measured{.name = given.name,
                        .fingerprint = fingerprint(scan),
                        .plants = place_plants(scan, given, rows),
                        .warnings = scan.warnings};
  warn_of_ranges(scan, rows, measured.warnings);
  describe_plants(scan, measured.plants);
  const std::vector<float> row = row_descriptors(measured.plants);
  measured.unfamiliar = unfamiliarity(scan, row);
  for (MeasuredPlant& plant : measured.plants) {
    const Eigen::VectorXd scores = input_scores(row, plant, trained().input_limit);
    plant.radar_volume = linear_volume(trained().radar_weights, scores, {});
    plant.volume = has_trained_genotype(plant) ? linear_volume(trained().labelled_weights, scores,
                                                               label_indicators(plant, trained().vocabulary))
                                               : plant.radar_volume;
  }
  return measured;
}

Result<void> size_with_network(const Scan& scan, VolumeModel model, Networks& networks,
                               std::vector<MeasuredPlant>& plants) {
  std::vector<Tensors> passes;
  for (const MeasuredPlant& plant : plants) {
    const Bytes pictures = network_pictures(scan, plant, model);
    const std::vector<float> measures = network_measures(plant, trained().vocabulary);
    passes.push_back(
        {{"pictures", {1, 2, network_slices, network_pixels, network_pixels}, {pictures.begin(), pictures.end()}},
         {"measures", {1, static_cast<int>(measures.size())}, measures}});
  }
  const auto outputs = networks.run("cassava-" + public_name(model), passes);
  if (!outputs) return failure(outputs);
  for (std::size_t index = 0; index < plants.size(); ++index)
    plants[index].volume = std::max(0.0F, outputs->at(index).at(0).values.at(0));
  return {};
}

bool has_trained_genotype(const MeasuredPlant& plant) {
  return std::ranges::contains(label_indicators(plant, {.genotypes = trained().vocabulary.genotypes}), 1.0F);
}

const Accuracy& accuracy_of(const MeasuredPlant& plant, VolumeModel model) {
  if (model == VolumeModel::paper) return trained().paper;
  if (model == VolumeModel::crops) return trained().crops;
  return has_trained_genotype(plant) ? trained().descriptors : trained().radar;
}

Eigen::VectorXd input_scores(const std::vector<float>& row, const MeasuredPlant& plant, double limit) {
  const std::vector<float> inputs = linear_inputs(row, plant);
  Eigen::VectorXd scores(inputs.size());
  for (std::size_t index = 0; index < inputs.size(); ++index)
    scores[index] = std::isnan(inputs[index]) ? 0 : std::clamp(standard_score(inputs[index], index), -limit, limit);
  return scores;
}

double to_root_scale(double volume) { return std::sqrt(volume + trained().root_offset); }

Volume with_range(double volume, const Accuracy& accuracy) {
  const double root = to_root_scale(volume);
  return {volume, std::min(volume, from_root_scale(root + accuracy.low)),
          std::max(volume, from_root_scale(root + accuracy.high))};
}

}  // namespace rootecho::cassava
