#include "survey/slices.hpp"

#include <algorithm>

#include "process/envelope.hpp"
#include "process/migration.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::survey {
namespace {

constexpr int cells_across = 320;

/// Sums of what the lines say about each cell.
class SliceGrid {
 public:
  explicit SliceGrid(const Bounds& bounds)
      : slice_{bounds}, cell_m_(std::max(bounds.size().x_m, bounds.size().y_m) / cells_across) {
    slice_.columns = static_cast<int>(std::ceil(bounds.size().x_m / cell_m_));
    slice_.rows = static_cast<int>(std::ceil(bounds.size().y_m / cell_m_));
    slice_.bounds.high = bounds.low + PlanPoint{slice_.columns * cell_m_, slice_.rows * cell_m_};
    cells_.resize(static_cast<std::size_t>(slice_.columns) * slice_.rows);
  }

  /// Each place on the line speaks for the ground to either side, less and less up to the next line.
  void add(const MapLine& line, const DepthProfile& profile, int slice) {
    const Polyline way(line.points);
    const double step_m = cell_m_ / 2, reach_m = 2 * line.half_width_m;
    const int last_column = static_cast<int>(profile.strengths.size()) / profile.slices - 1;
    const int steps_aside = static_cast<int>(reach_m / step_m);
    for (int step = 0; step * step_m <= way.length_m(); ++step) {
      const double trace = interpolate(way.distances_m(), line.traces, step * step_m);
      const int column = std::clamp(static_cast<int>(trace / profile.traces_per_column), 0, last_column);
      const float strength = profile.strengths[column * profile.slices + slice];
      if (strength < 0) continue;
      const PlanPoint at = way.at(step * step_m), sideways = left_of(way.heading_at(step * step_m));
      for (int aside = -steps_aside; aside <= steps_aside; ++aside) {
        add(at + sideways * (aside * step_m), strength, 1 - std::abs(aside) * step_m / reach_m);
      }
    }
  }

  [[nodiscard]] DepthSlice finished() && {
    std::vector<float> seen;
    for (const Cell& cell : cells_) {
      slice_.strengths.push_back(cell.surveyed ? cell.sum / cell.weight : -1);
      if (cell.surveyed) seen.push_back(slice_.strengths.back());
    }
    if (seen.empty()) return {};
    // A slice that holds only noise must stay dark.
    constexpr double brightest_share = 0.99, least_contrast = 4;
    const double full = std::max(quantile(seen, brightest_share), least_contrast * median(seen));
    for (float& strength : slice_.strengths) {
      if (strength > 0) strength = static_cast<float>(strength < full ? strength / full : 1);
    }
    return std::move(slice_);
  }

 private:
  struct Cell {
    float sum = 0;
    float weight = 0;
    bool surveyed = false;
  };

  void add(PlanPoint point, float strength, double weight) {
    const double column = (point.x_m - slice_.bounds.low.x_m) / cell_m_;
    const double row = (slice_.bounds.high.y_m - point.y_m) / cell_m_;
    if (column < 0 || row < 0 || column >= slice_.columns || row >= slice_.rows) return;
    Cell& cell = cells_[static_cast<int>(row) * slice_.columns + static_cast<int>(column)];
    cell.sum += static_cast<float>(weight) * strength;
    cell.weight += static_cast<float>(weight);
    cell.surveyed = cell.surveyed || weight >= 0.5;
  }

  DepthSlice slice_;
  double cell_m_;
  std::vector<Cell> cells_;
};

}  // namespace

void extend_profile(DepthProfile& profile, Radargram cleaned, int first, int end, double velocity_m_per_ns,
                    double slice_m) {
  const Radargram focused = process::envelope(process::stolt(std::move(cleaned), velocity_m_per_ns));
  const auto row_at = [&](int slice) {
    return static_cast<int>(std::clamp(focused.axes.row_at(2 * slice * slice_m / velocity_m_per_ns), 0.0,
                                       static_cast<double>(focused.samples)));
  };
  for (int column = first; column < end; column += profile.traces_per_column) {
    const int traces = std::min(profile.traces_per_column, end - column);
    for (int slice = 0; slice < profile.slices; ++slice) {
      const int top = row_at(slice), rows = std::max(1, row_at(slice + 1) - top);
      if (top >= focused.samples) {
        profile.strengths.push_back(-1);
        continue;
      }
      double sum = 0;
      for (int trace = 0; trace < traces; ++trace) sum += mean(focused.trace(column + trace).subspan(top, rows));
      profile.strengths.push_back(static_cast<float>(sum / traces));
    }
  }
}

DepthSlice depth_slice(const TreeMap& map, std::span<const DepthProfile> profiles, int slice) {
  std::vector<std::pair<const MapLine*, const DepthProfile*>> sliced;
  Bounds bounds;
  for (const MapLine& line : map.lines) {
    const auto profile = std::ranges::find(profiles, line.line, &DepthProfile::line);
    if (line.left_out || profile == profiles.end() || slice < 0 || slice >= profile->slices) continue;
    sliced.emplace_back(&line, &*profile);
    for (const PlanPoint point : line.points) bounds.add(point, line.half_width_m);
  }
  if (sliced.empty()) return {};
  SliceGrid grid(bounds);
  for (const auto& [line, profile] : sliced) grid.add(*line, *profile, slice);
  return std::move(grid).finished();
}

}  // namespace rootecho::survey
