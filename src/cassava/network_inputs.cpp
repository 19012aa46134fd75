#include "cassava/network_inputs.hpp"

#include <algorithm>
#include <cmath>

#include "cassava/descriptors.hpp"
#include "cassava/plants.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

/// Resizes along the first index and transposes, so that twice resizes a picture. The filter is a tent: linear
/// interpolation when enlarging, widened when shrinking so that nothing aliases.
Eigen::ArrayXXf resized_and_transposed(const Eigen::ArrayXXf& picture) {
  const int length = picture.rows();
  const float step = static_cast<float>(length) / network_pixels, reach = std::max(1.0F, step);
  const Eigen::ArrayXXf transposed = picture.transpose();
  Eigen::ArrayXXf resized = Eigen::ArrayXXf::Zero(picture.cols(), network_pixels);
  for (int index = 0; index < network_pixels; ++index) {
    const float centre = (index + 0.5F) * step - 0.5F;
    float total = 0;
    for (int from = std::max(0.0F, std::ceil(centre - reach)); from < length && from < centre + reach; ++from) {
      const float weight = reach - std::abs(from - centre);
      resized.col(index) += weight * transposed.col(from);
      total += weight;
    }
    resized.col(index) /= total;
  }
  return resized;
}

/// The side itself if the plant was seen from there, and otherwise the other.
std::size_t seen_side(const MeasuredPlant& plant, std::size_t side) { return plant.views[side] ? side : 1 - side; }

}  // namespace

Bytes network_pictures(const Scan& scan, const MeasuredPlant& plant, VolumeModel model) {
  Bytes pictures;
  for (std::size_t side = 0; side < scan.sides.size(); ++side) {
    const Stack& stack = *scan.sides[seen_side(plant, side)];
    const PlantView& view = *plant.views[seen_side(plant, side)];
    const bool cropped = model == VolumeModel::crops;
    const int first_column = cropped ? window_start(stack, view.column) : 0;
    const int columns = cropped ? plant_window_columns : stack.columns;
    const int first = (view.slices.first + view.slices.last) / 2 - network_slices / 2;
    const int deepest = std::max(deepest_measured_slice, view.slices.last);
    for (int number = first; number < first + network_slices; ++number) {
      const auto part = stack.slice(std::min(number, deepest)).middleRows(first_column, columns);
      const Eigen::ArrayXX<std::uint8_t> picture =
          (resized_and_transposed(resized_and_transposed(part.cast<float>())) + 0.5F).cast<std::uint8_t>();
      pictures.insert(pictures.end(), picture.data(), picture.data() + picture.size());
    }
  }
  return pictures;
}

std::vector<float> label_indicators(const MeasuredPlant& plant, const Vocabulary& vocabulary) {
  std::vector<float> indicators;
  const auto add = [&](const std::string& label, const std::vector<std::string>& known) {
    for (const std::string& other : known) indicators.push_back(lower_case(other) == lower_case(label) ? 1 : 0);
  };
  add(plant.genotype, vocabulary.genotypes);
  add(plant.stage, vocabulary.stages);
  return indicators;
}

std::vector<float> network_measures(const MeasuredPlant& plant, const Vocabulary& vocabulary) {
  std::vector<float> measures(plant.descriptors.end() - shape_descriptor_count, plant.descriptors.end());
  measures.push_back(plant.number);
  for (std::size_t side = 0; side < plant.views.size(); ++side) {
    const SliceRange& slices = plant.views[seen_side(plant, side)]->slices;
    measures.push_back((slices.first + slices.last) / 2.0F);
  }
  const std::vector<float> indicators = label_indicators(plant, vocabulary);
  measures.insert(measures.end(), indicators.begin(), indicators.end());
  return measures;
}

}  // namespace rootecho::cassava
