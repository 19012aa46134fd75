#include "cassava/dips.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cassava/smoothing.hpp"

namespace rootecho::cassava {
namespace {

/// In slices for each column, and for each row.
constexpr std::array slopes{0.08F, 0.15F, 0.3F, 0.6F};
constexpr float usual_slope = 0.3F, cross_slope = 2;
/// In grey levels. It keeps ratios finite, and makes equal gradients count the same on every processor.
constexpr float faintest_gradient = 1e-3F;
constexpr int inner_columns = plant_window_columns - 2;

using InnerLines = Eigen::Array<float, inner_columns, Eigen::Dynamic>;

/// Central differences, one-sided in the first and last slice and row. Laid out like a Block.
struct Gradients {
  int rows;
  InnerLines along;
  InnerLines across;
  InnerLines down;

  explicit Gradients(const Block& block)
      : rows(block.rows),
        along((block.values.bottomRows<inner_columns>() - block.values.topRows<inner_columns>()) / 2),
        across(inner_columns, along.cols()),
        down(inner_columns, along.cols()) {
    for (int slice = 0, line = 0; slice < block.slices(); ++slice) {
      const int above = std::max(slice - 1, 0), below = std::min(slice + 1, block.slices() - 1);
      for (int row = 0; row < rows; ++row, ++line) {
        const int before = std::max(row - 1, 0), after = std::min(row + 1, rows - 1);
        across.col(line) = (block.line(slice, after) - block.line(slice, before)).segment<inner_columns>(1) *
                           (1.0F / (after - before));
        down.col(line) =
            (block.line(below, row) - block.line(above, row)).segment<inner_columns>(1) * (1.0F / (below - above));
      }
    }
  }

  /// The share of the pixels where `sideways` is more than `slope` times the vertical gradient.
  [[nodiscard]] float share_steeper(const InnerLines& sideways, float slope) const {
    const float *side = sideways.data(), *vertical = down.data();
    int steeper = 0;
    for (Eigen::Index pixel = 0; pixel < down.size(); ++pixel)
      steeper += std::abs(side[pixel]) > slope * (std::abs(vertical[pixel]) + faintest_gradient);
    return static_cast<float>(steeper) / static_cast<float>(down.size());
  }
};

/// From the structure tensor of small tiles: how steep their common dip is, and how well their pixels agree on it.
void add_tile_dips(const Gradients& gradients, Measures& found) {
  constexpr int tile_columns = 9, tile_slices = 3;
  constexpr float faintest_square = 0.05F;
  using Line = Eigen::Array<float, inner_columns, 1>;
  float dip = 0, agreement = 0;
  int tiles = 0;
  const Eigen::Index rows = gradients.rows;
  for (Eigen::Index top = 0; (top + tile_slices) * rows <= gradients.down.cols(); top += tile_slices) {
    for (Eigen::Index row = 0; row < rows; ++row) {
      Line along = Line::Constant(faintest_square), down = along, mixed = Line::Zero();
      for (Eigen::Index line = top * rows + row; line < (top + tile_slices) * rows; line += rows) {
        along += gradients.along.col(line).square();
        down += gradients.down.col(line).square();
        mixed += gradients.along.col(line) * gradients.down.col(line);
      }
      for (int first = 0; first < inner_columns; first += tile_columns, ++tiles) {
        const auto sum = [&](const Line& line) { return line.segment<tile_columns>(first).sum(); };
        dip += std::min(std::abs(sum(mixed)) / sum(down), slopes.back());
        agreement += std::abs(sum(mixed)) / std::sqrt(sum(along) * sum(down));
      }
    }
  }
  found.add(dip / tiles, "Dip of tiles,");
  found.add(agreement / tiles, "Agreement within tiles,");
}

}  // namespace

void add_dips(const Block& raw, Measures& found) {
  constexpr int fine_reach = 2, broad_reach = 3;
  const Gradients fine({raw.rows, moving_mean(raw.values, fine_reach)});
  const Gradients broad({raw.rows, moving_mean(moving_mean(raw.values, broad_reach), broad_reach)});
  for (const float slope : slopes) found.add(fine.share_steeper(fine.along, slope), "Fine dips over {},", slope);
  for (const float slope : slopes) found.add(broad.share_steeper(broad.along, slope), "Broad dips over {},", slope);
  found.add(fine.share_steeper(fine.across, cross_slope), "Cross dips,");

  const auto log_mean = [](const auto& lines) { return std::log(mean_of(lines) + faintest_gradient); };
  found.add(mean_of(fine.along.abs() / (fine.along.abs() + usual_slope * fine.down.abs() + faintest_gradient)),
            "Mean steepness,");
  found.add(log_mean(fine.along.square()) - log_mean(fine.down.square()), "Log dip energy,");
  found.add(log_mean(fine.along.abs()), "Log gradient along,");
  found.add(log_mean(fine.down.abs()), "Log gradient in depth,");
  add_tile_dips(fine, found);
}

}  // namespace rootecho::cassava
