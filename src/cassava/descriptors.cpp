#include "cassava/descriptors.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <span>
#include <utility>

#include "cassava/plants.hpp"
#include "cassava/shape.hpp"
#include "cassava/smoothing.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

constexpr std::array<SliceRange, 4> bands{{{1, 8}, {9, 20}, {21, 40}, {41, deepest_measured_slice}}};
/// In slices for each column, and for each row.
constexpr float gentle_slope = 0.3F, steep_slope = 0.6F, cross_slope = 2;
constexpr std::array row_lags{1, 2, 3, 5};
constexpr std::array slice_lags{2, 5};
constexpr int lanes = 7;
/// In squared grey levels: about what rounding adds. It keeps ratios and logarithms finite.
constexpr float faintest_energy = 0.1F;
constexpr float not_measured = std::numeric_limits<float>::quiet_NaN();

/// A plant's window in successive slices, side by side. Indexed (column, slice * rows + row).
struct Block {
  int rows = 0;
  Eigen::ArrayXXf values;

  [[nodiscard]] int slices() const { return values.cols() / rows; }
  [[nodiscard]] auto slice(int index) const { return values.middleCols(index * rows, rows); }
};

Block cut_block(const Stack& stack, int column, SliceRange slices) {
  Block block{stack.rows, Eigen::ArrayXXf(plant_window_columns, stack.rows * (slices.last - slices.first + 1))};
  for (int number = slices.first; number <= slices.last; ++number) {
    block.values.middleCols((number - slices.first) * stack.rows, stack.rows) =
        stack.slice(number).middleRows(window_start(stack, column), plant_window_columns).cast<float>();
  }
  return block;
}

Block without_layers(Block block) {
  for (auto line : block.values.colwise()) line -= line.mean();
  return block;
}

/// The shares of pixels where the echo dips along the row, gently and steeply, and across it.
void add_dips(const Block& raw, std::vector<float>& found) {
  constexpr int smoothing_columns = 2, inner_columns = plant_window_columns - 2;
  const Block smooth{raw.rows, moving_mean(raw.values, smoothing_columns)};
  // One-sided at the ends.
  const auto neighbours = [](int index, int count) {
    return std::pair(std::max(index - 1, 0), std::min(index + 1, count - 1));
  };
  int gentle = 0, steep = 0, cross = 0;
  for (int slice = 0; slice < smooth.slices(); ++slice) {
    const auto [above, below] = neighbours(slice, smooth.slices());
    for (int row = 0; row < smooth.rows; ++row) {
      const auto [before, after] = neighbours(row, smooth.rows);
      const auto line = [&](int at_slice, int at_row) { return &smooth.values(0, at_slice * smooth.rows + at_row); };
      const float *here = line(slice, row), *up = line(above, row), *down = line(below, row);
      const float *near = line(slice, before), *far = line(slice, after);
      const float per_slice = 1.0F / (below - above), per_row = 1.0F / (after - before);
      for (int column = 1; column <= inner_columns; ++column) {
        // The margin makes equal gradients count the same on every processor.
        const float vertical = std::abs(down[column] - up[column]) * per_slice + 1e-3F;
        const float along = std::abs(here[column + 1] - here[column - 1]) / 2;
        gentle += along > gentle_slope * vertical;
        steep += along > steep_slope * vertical;
        cross += std::abs(far[column] - near[column]) * per_row > cross_slope * vertical;
      }
    }
  }
  const float pixels = inner_columns * smooth.values.cols();
  found.insert(found.end(), {gentle / pixels, steep / pixels, cross / pixels});
}

void add_correlations(const Block& echo, float energy, std::vector<float>& found) {
  for (const int lag : row_lags) {
    float sum = 0;
    for (int slice = 0; slice < echo.slices(); ++slice)
      sum += (echo.slice(slice).leftCols(echo.rows - lag) * echo.slice(slice).rightCols(echo.rows - lag)).mean();
    found.push_back(sum / echo.slices() / energy);
  }
  for (const int lag : slice_lags) {
    const int lines = (echo.slices() - lag) * echo.rows;
    found.push_back((echo.values.leftCols(lines) * echo.values.rightCols(lines)).mean() / energy);
  }
}

/// How the energy is shared between lanes from one edge of the strip to the other.
void add_lanes(const Block& echo, float energy, std::vector<float>& found) {
  for (int lane = 0; lane < lanes; ++lane) {
    const int first = lane * echo.rows / lanes, width = (lane + 1) * echo.rows / lanes - first;
    float sum = 0;
    for (int slice = 0; slice < echo.slices(); ++slice)
      sum += echo.slice(slice).middleCols(first, width).square().mean();
    found.push_back(std::log((sum / echo.slices() + faintest_energy) / energy));
  }
}

/// The usual roughness from one column to the next.
float jitter(const Block& echo) {
  constexpr int inner_columns = plant_window_columns - 2;
  Eigen::ArrayXf sum = Eigen::ArrayXf::Zero(inner_columns);
  for (const auto line : echo.values.colwise())
    sum += (line.head(inner_columns) + line.tail(inner_columns) - 2 * line.segment(1, inner_columns)).abs();
  return std::log(median(std::vector<float>(sum.begin(), sum.end())) / echo.values.cols() + faintest_energy);
}

std::vector<std::string> texture_names() {
  std::vector<std::string> names{"Gentle dips,", "Steep dips,", "Cross dips,"};
  for (const int lag : row_lags) names.push_back(text("Correlation across, lag {},", lag));
  for (const int lag : slice_lags) names.push_back(text("Correlation in depth, lag {},", lag));
  for (int lane = 1; lane <= lanes; ++lane) names.push_back(text("Log energy share, lane {},", lane));
  names.insert(names.end(), {"Log jitter,", "Skewness,", "Log energy,"});
  return names;
}

void add_texture(const Stack& stack, int column, SliceRange band, std::vector<float>& found) {
  const SliceRange held{std::max(band.first, stack.slices.first), std::min(band.last, stack.slices.last)};
  const int slices = held.last - held.first + 1;
  if (slices <= slice_lags.back() || 2 * slices < band.last - band.first + 1) {
    found.insert(found.end(), texture_names().size(), not_measured);
    return;
  }
  Block raw = cut_block(stack, column, held);
  add_dips(raw, found);
  const Block echo = without_layers(std::move(raw));
  const float energy = echo.values.square().mean() + faintest_energy;
  add_correlations(echo, energy, found);
  add_lanes(echo, energy, found);
  found.insert(found.end(), {jitter(echo), echo.values.cube().mean() / std::pow(energy, 1.5F), std::log(energy)});
}

/// The region is where the echo is stronger than the window's mean by half a standard deviation.
void add_shape(const Stack& stack, const PlantView& view, std::vector<float>& found) {
  constexpr int smoothing_columns = 4;
  const Block echo = without_layers(cut_block(stack, view.column, view.slices));
  Eigen::ArrayXXf energy = Eigen::ArrayXXf::Zero(plant_window_columns, stack.rows);
  for (int slice = 0; slice < echo.slices(); ++slice) energy += echo.slice(slice).square();
  Eigen::ArrayXXf contrast = moving_mean(energy, smoothing_columns).max(0).sqrt();
  contrast -= contrast.mean();
  const Eigen::ArrayXX<bool> region = contrast > std::sqrt(contrast.square().mean()) / 2;

  // The moments span many orders of magnitude; their signs flip with a mirror image or with noise.
  constexpr double smallest_moment = 1e-12;
  for (const double moment : hu_moments(region.cast<float>()))
    found.push_back(std::log10(std::abs(moment) + smallest_moment));
  const Contours contours = measure_contours(region);
  for (const double measure :
       {1.0 * contours.count, 1.0 * contours.area, 1.0 * contours.perimeter, contours.circularity, contours.extent})
    found.push_back(measure);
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
    std::vector<std::string> names;
    for (const SliceRange& band : bands) {
      for (const std::string& name : texture_names())
        names.push_back(text("{} slices {}-{}", name, band.first, band.last));
    }
    for (int moment = 1; moment <= 7; ++moment) names.push_back(text("Log Hu moment, {}", moment));
    for (const char* measure : {"count", "area (px)", "perimeter (px)", "circularity", "extent"})
      names.push_back(text("Contour, {}", measure));
    return names;
  }();
  return all;
}

std::vector<float> describe_view(const Stack& stack, const PlantView& view) {
  std::vector<float> found;
  for (const SliceRange& band : bands) add_texture(stack, view.column, band, found);
  add_shape(stack, view, found);
  return found;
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

}  // namespace rootecho::cassava
