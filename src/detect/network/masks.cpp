#include "detect/network/masks.hpp"

#include <algorithm>
#include <cmath>
#include <optional>
#include <tuple>

#include "detect/smoothing.hpp"

namespace rootecho::detect::network {
namespace {

constexpr float least_mask = 0.4F;
/// A run lies within this many rows of where the curve is expected.
constexpr double band_rows = rows_per_period / 2;
constexpr int longest_gap_cells = 1;
/// How much of a run's departure from the curve the next column is expected to share.
constexpr double drift_kept = 0.4;

std::optional<MaskRun> run_near(const Image& mask, Eigen::Index column, double expected_row) {
  std::optional<MaskRun> run;
  double total = 0, moment = 0;
  const auto first = std::max<Eigen::Index>(0, std::lround((expected_row - band_rows) / cell_size) - 1);
  for (Eigen::Index row = first; row < mask.rows() && cell_centre(row) <= expected_row + band_rows; ++row) {
    if (cell_centre(row) < expected_row - band_rows) continue;
    total += mask(row, column);
    moment += mask(row, column) * cell_centre(row);
    if (mask(row, column) >= least_mask) run = MaskRun{column, run ? run->first_row : row, row};
  }
  if (run) run->middle = moment / total;
  return run;
}

void follow_branch(const Image& mask, const Hyperbola& hyperbola, Eigen::Index start, int step, InstanceMask& runs) {
  double drift = 0;
  int gap = 0;
  for (Eigen::Index column = start; column >= 0 && column < mask.cols() && gap <= longest_gap_cells; column += step) {
    const double expected = hyperbola.row_at(cell_centre(column)) + drift;
    const auto run = run_near(mask, column, expected);
    gap = run ? 0 : gap + 1;
    if (!run) continue;
    drift += drift_kept * (run->middle - expected);
    runs.push_back(*run);
  }
}

std::vector<GridPoint> middle_line(const InstanceMask& mask, const Image& image) {
  std::vector<GridPoint> line;
  for (std::size_t index = 1; index < mask.size(); ++index) {
    const MaskRun &left = mask[index - 1], &right = mask[index];
    const double from = cell_centre(left.column), to = cell_centre(right.column);
    for (auto column = std::lround(std::ceil(from)); column < std::min<double>(to, image.cols()); ++column) {
      const auto place = static_cast<double>(column);
      line.push_back({place, std::lerp(left.middle, right.middle, (place - from) / (to - from))});
    }
  }
  return line;
}

/// Zero outside the image.
float value_at(const Image& image, double column, double row) {
  const Eigen::Index nearest = std::lround(row);
  return nearest < 0 || nearest >= image.rows() ? 0 : image(nearest, std::lround(column));
}

}  // namespace

InstanceMask instance_mask(const Image& mask, const Hyperbola& hyperbola) {
  const auto start =
      std::clamp<Eigen::Index>(std::lround((hyperbola.apex.trace - cell_centre(0)) / cell_size), 0, mask.cols() - 1);
  InstanceMask runs;
  follow_branch(mask, hyperbola, start - 1, -1, runs);
  std::ranges::reverse(runs);
  follow_branch(mask, hyperbola, start, 1, runs);
  return runs;
}

std::vector<GridPoint> skeleton(const InstanceMask& mask, const Image& processed) {
  const std::vector<GridPoint> line = middle_line(mask, processed);
  // One lobe for the whole curve: column by column, the points would jump between crest and trough.
  double lobe_offset = 0, lobe_sum = 0;
  for (const double offset : {0.0, -0.5, 0.5, -1.0, 1.0, -1.5, 1.5}) {
    double sum = 0;
    for (const GridPoint point : line) sum += value_at(processed, point.trace, point.sample + offset);
    if (std::abs(sum) > std::abs(lobe_sum)) std::tie(lobe_offset, lobe_sum) = std::pair(offset, sum);
  }
  std::vector<GridPoint> crests;
  for (const GridPoint point : line) {
    const auto height = [&](double row) {
      return std::copysign(1.0, lobe_sum) * value_at(processed, point.trace, row);
    };
    const double nearest = std::round(point.sample + lobe_offset);
    const double row = std::ranges::max({nearest, nearest - 1, nearest + 1}, {}, height);
    const double above = height(row - 1), here = height(row), below = height(row + 1);
    if (here > std::max({above, below, 0.0})) crests.push_back({point.trace, row + peak_offset(above, here, below)});
  }
  return crests;
}

}  // namespace rootecho::detect::network
