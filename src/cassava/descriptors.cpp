#include "cassava/descriptors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>

#include "cassava/shape.hpp"
#include "cassava/smoothing.hpp"
#include "cassava/texture.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::cassava {
namespace {

constexpr std::array<SliceRange, 4> bands{{{1, 8}, {9, 20}, {21, 40}, {41, deepest_measured_slice}}};
constexpr float not_measured = std::numeric_limits<float>::quiet_NaN();

std::size_t texture_count() { return (descriptor_names().size() - shape_descriptor_count) / bands.size(); }

void add_band(const Stack& stack, int column, SliceRange band, Measures& found) {
  const SliceRange held{std::max(band.first, stack.slices.first), std::min(band.last, stack.slices.last)};
  const int slices = held.last - held.first + 1;
  if (slices < fewest_texture_slices || 2 * slices < band.last - band.first + 1) {
    found.values.insert(found.values.end(), texture_count(), not_measured);
  } else {
    add_texture(cut_block(stack, column, held), found);
  }
}

/// The region is where the echo is stronger than the window's mean by half a standard deviation.
void add_shape(const Block& raw, Measures& found) {
  constexpr int smoothing_columns = 4;
  const Block echo = without_layers(raw);
  Eigen::ArrayXXf energy = Eigen::ArrayXXf::Zero(plant_window_columns, raw.rows);
  for (int slice = 0; slice < echo.slices(); ++slice) energy += echo.slice(slice).square();
  Eigen::ArrayXXf contrast = moving_mean(energy, smoothing_columns).max(0).sqrt();
  contrast -= contrast.mean();
  const Eigen::ArrayXX<bool> region = contrast > std::sqrt(contrast.square().mean()) / 2;

  // The moments span many orders of magnitude; their signs flip with a mirror image or with noise.
  constexpr double smallest_moment = 1e-12;
  int number = 0;
  for (const double moment : hu_moments(region.cast<float>()))
    found.add(std::log10(std::abs(moment) + smallest_moment), "Log Hu moment, {}", ++number);
  const Contours contours = measure_contours(region);
  found.add(contours.count, "Contour, count");
  found.add(contours.area, "Contour, area (px)");
  found.add(contours.perimeter, "Contour, perimeter (px)");
  found.add(contours.circularity, "Contour, circularity");
  found.add(contours.extent, "Contour, extent");
}

/// Entry by entry, over the lists that have it.
std::vector<float> mean_of_measured(std::span<const std::vector<float>> lists) {
  std::vector<float> means(descriptor_names().size(), not_measured);
  for (std::size_t index = 0; index < means.size(); ++index) {
    std::vector<float> measured;
    for (const std::vector<float>& list : lists) {
      if (!std::isnan(list[index])) measured.push_back(list[index]);
    }
    if (!measured.empty()) means[index] = mean(measured);
  }
  return means;
}

}  // namespace

const std::vector<std::string>& descriptor_names() {
  static const std::vector<std::string> all = [] {
    constexpr int rows = 7;
    const Block blank{rows, Lines::Zero(plant_window_columns, Eigen::Index{rows} * fewest_texture_slices)};
    Measures texture{.named = true}, whole{.named = true};
    add_texture(blank, texture);
    for (const SliceRange& band : bands) {
      for (const std::string& name : texture.names) whole.add(0, "{} slices {}-{}", name, band.first, band.last);
    }
    add_shape(blank, whole);
    return whole.names;
  }();
  return all;
}

std::vector<float> describe_view(const Stack& stack, const PlantView& view) {
  Measures found;
  for (const SliceRange& band : bands) add_band(stack, view.column, band, found);
  add_shape(cut_block(stack, view.column, view.slices), found);
  return found.values;
}

void describe_plants(const Scan& scan, std::vector<MeasuredPlant>& plants) {
  for (MeasuredPlant& plant : plants) {
    std::vector<std::vector<float>> views;
    for (std::size_t side = 0; side < scan.sides.size(); ++side) {
      if (plant.views[side]) views.push_back(describe_view(*scan.sides[side], *plant.views[side]));
    }
    plant.descriptors = mean_of_measured(views);
  }
}

std::vector<float> row_descriptors(const std::vector<MeasuredPlant>& plants) {
  std::vector<std::vector<float>> lists(plants.size());
  std::ranges::transform(plants, lists.begin(), &MeasuredPlant::descriptors);
  return mean_of_measured(lists);
}

std::vector<float> linear_inputs(const std::vector<float>& row, const MeasuredPlant& plant) {
  std::vector<float> inputs = row;
  std::ranges::transform(plant.descriptors, row, std::back_inserter(inputs), std::minus());
  return inputs;
}

Eigen::VectorXd over_all_bands(const Eigen::VectorXd& scores) {
  const auto textures = static_cast<Eigen::Index>(texture_count()), band_count = std::ssize(bands);
  const auto halves = scores.reshaped(scores.size() / 2, 2);
  const auto pooled = [&](int half) {
    return halves.col(half).head(textures * band_count).reshaped(textures, band_count).rowwise().mean().eval();
  };
  Eigen::VectorXd fewer(2 * textures + shape_descriptor_count);
  fewer << pooled(0), pooled(1), scores.tail(shape_descriptor_count);
  return fewer;
}

}  // namespace rootecho::cassava
