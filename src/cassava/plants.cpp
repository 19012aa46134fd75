#include "cassava/plants.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <tuple>
#include <utility>

#include "cassava/smoothing.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::cassava {
namespace {

/// What stays the same over this many columns either way is a layer, not a root.
constexpr int layer_reach = 50;
constexpr int root_reach = 20;
/// Above this the surface's own echo hides the roots.
constexpr int first_slice_below_surface = 20;
/// The end plants stand about this share of the strip from its ends, give or take the spread.
constexpr double usual_margin = 0.09;
constexpr double margin_spread = 0.03;
constexpr int usual_range_slices = 10;

[[nodiscard]] double half_square(double value) { return value * value / 2; }

/// The part of the side view that lies within `wanted`, or its nearest slice.
auto within(const Eigen::ArrayXXf& view, const Stack& stack, SliceRange wanted) {
  const int first = std::clamp(wanted.first, stack.slices.first, stack.slices.last);
  const int last = std::clamp(wanted.last, first, stack.slices.last);
  return view.middleCols(first - stack.slices.first, last - first + 1);
}

/// Echo strength along the strip, in standard deviations from its mean.
Eigen::ArrayXf echo_profile(const Eigen::ArrayXXf& view, const Stack& stack) {
  const auto roots = within(view, stack, {first_slice_below_surface, deepest_measured_slice});
  Eigen::ArrayXf profile = moving_mean(roots.square().rowwise().mean().sqrt(), root_reach);
  profile -= profile.mean();
  return profile / (std::sqrt(profile.square().mean()) + std::numeric_limits<float>::epsilon());
}

using Columns = std::array<int, plants_per_scan>;

Columns best_even_row(const Eigen::ArrayXf& profile) {
  constexpr int steps_per_spread = 6, most_steps = 2 * steps_per_spread;
  const auto margin = [](int step) { return usual_margin + margin_spread * step / steps_per_spread; };
  Columns best{};
  double best_score = -std::numeric_limits<double>::infinity();
  for (int start = -most_steps; start <= most_steps; ++start) {
    for (int end = -most_steps; end <= most_steps; ++end) {
      Columns row{};
      double score = -(half_square(start) + half_square(end)) / (steps_per_spread * steps_per_spread);
      for (int plant = 0; plant < plants_per_scan; ++plant) {
        const double share = std::lerp(margin(start), 1 - margin(end), plant / (plants_per_scan - 1.0));
        row[plant] = static_cast<int>(share * profile.size());
        score += profile[row[plant]];
      }
      if (score > best_score) std::tie(best_score, best) = std::pair(score, row);
    }
  }
  return best;
}

/// Never as far as halfway to the next place, so that plants keep their order.
int strongest_near(const Eigen::ArrayXf& profile, int column) {
  const int reach = profile.size() / (3 * plants_per_scan);
  const auto score = [&](int candidate) {
    return profile[candidate] - half_square(static_cast<double>(candidate - column) / root_reach);
  };
  return std::ranges::max(
      std::views::iota(std::max(0, column - reach), std::min<int>(profile.size(), column + reach + 1)), {}, score);
}

/// The apex is where the plants' echoes have made part of their rise from weakest to strongest. They are taken
/// together, as one plant's echo is too noisy.
SliceRange suggest_slices(const Eigen::ArrayXXf& view, const Stack& stack, const Columns& columns) {
  constexpr int smoothing_slices = 3;
  constexpr float rise_at_apex = 0.3F;
  const Eigen::ArrayXXf around =
      moving_mean(within(view, stack, {stack.slices.first, deepest_measured_slice}), root_reach);
  const Eigen::ArrayXf strength =
      moving_mean(around(columns, Eigen::placeholders::all).colwise().mean().transpose(), smoothing_slices);
  int apex = 0;
  const float threshold = std::lerp(strength.minCoeff(), strength.maxCoeff(&apex), rise_at_apex);
  while (apex > 0 && strength[apex - 1] > threshold) --apex;
  const int length = std::min<int>(usual_range_slices, strength.size());
  const int first = stack.slices.first + std::min<int>(apex, strength.size() - length);
  return {first, first + length - 1};
}

/// The plant's own label, or else the one that all other labelled plants of its row share.
std::string label_of(int plant, std::string PlantRow::* label, const CassavaScan& scan,
                     std::span<const PlantRow> rows) {
  std::string shared;
  bool mixed = false;
  for (const PlantRow& row : rows) {
    if ((row.*label).empty()) continue;
    if (number_along(row.side, row.number, scan.same_direction) == plant) return row.*label;
    mixed = mixed || (!shared.empty() && shared != row.*label);
    shared = row.*label;
  }
  return mixed ? "" : shared;
}

PlantView with_choices(PlantView view, int plant, Side side, const Stack& stack, const CassavaScan& scan,
                       std::span<const PlantRow> rows) {
  for (const PlantRow& row : rows) {
    if (row.side == side && number_along(side, row.number, scan.same_direction) == plant)
      view.slices = row.slices.value_or(view.slices);
  }
  for (const ViewCorrection& correction : scan.corrections) {
    if (correction.plant != plant || correction.side != side) continue;
    view = {correction.column.value_or(view.column), correction.slices.value_or(view.slices)};
  }
  view.column = std::clamp(view.column, 0, stack.columns - 1);
  view.slices.first = std::clamp(view.slices.first, stack.slices.first, stack.slices.last);
  view.slices.last = std::clamp(view.slices.last, view.slices.first, stack.slices.last);
  return view;
}

}  // namespace

int window_start(const Stack& stack, int column) {
  return std::clamp(column - plant_window_columns / 2, 0, stack.columns - plant_window_columns);
}

Eigen::ArrayXXf side_view(const Stack& stack) {
  // About what rounding to whole grey levels adds; it keeps a blank slice finite.
  constexpr float faintest_amplitude = 0.3F;
  Eigen::ArrayXXf view(stack.columns, stack.slices.last - stack.slices.first + 1);
  for (int index = 0; index < view.cols(); ++index) {
    const Eigen::ArrayXXf slice = stack.slice(stack.slices.first + index).cast<float>();
    const Eigen::ArrayXXf energy = (slice - moving_mean(slice, layer_reach)).square();
    const Eigen::ArrayXf amplitude = energy.rowwise().mean().sqrt();
    const float usual = median(std::vector<float>(amplitude.begin(), amplitude.end()));
    view.col(index) = amplitude / std::max(usual, faintest_amplitude);
  }
  return view;
}

std::array<PlantView, plants_per_scan> locate_plants(const Stack& stack) {
  const Eigen::ArrayXXf view = side_view(stack);
  const Eigen::ArrayXf profile = echo_profile(view, stack);
  Columns columns = best_even_row(profile);
  for (int& column : columns) column = strongest_near(profile, column);
  const SliceRange slices = suggest_slices(view, stack, columns);
  std::array<PlantView, plants_per_scan> plants;
  std::ranges::transform(columns, plants.begin(), [&](int column) { return PlantView{column, slices}; });
  return plants;
}

std::vector<MeasuredPlant> place_plants(const Scan& scan, const CassavaScan& given, std::span<const PlantRow> rows) {
  std::vector<MeasuredPlant> plants;
  for (int number = 1; number <= plants_per_scan; ++number) {
    plants.push_back({.number = number,
                      .genotype = given.genotype.value_or(label_of(number, &PlantRow::genotype, given, rows)),
                      .stage = given.stage.value_or(label_of(number, &PlantRow::stage, given, rows))});
  }
  for (const Side side : both_sides) {
    const std::optional<Stack>& stack = scan.sides[std::to_underlying(side)];
    if (!stack) continue;
    const auto located = locate_plants(*stack);
    for (MeasuredPlant& plant : plants) {
      const PlantView& view = located[number_along(side, plant.number, given.same_direction) - 1];
      plant.views[std::to_underlying(side)] = with_choices(view, plant.number, side, *stack, given, rows);
    }
  }
  return plants;
}

}  // namespace rootecho::cassava
