#include <cmath>

#include "process/filters.hpp"
#include "process/steps/steps.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

constexpr double most_rows = 1 << 15;

/// Linear between the satellite fixes that have a height; level beyond them.
std::vector<double> heights_from_fixes(const ChannelInfo& info) {
  std::vector<Fix> fixes = info.fixes;
  std::erase_if(fixes, [](const Fix& fix) { return !fix.height_m; });
  std::ranges::sort(fixes, {}, &Fix::trace);
  std::vector<double> heights_m(info.traces);
  for (int column = 0; !fixes.empty() && column < info.traces; ++column) {
    const auto next = std::ranges::lower_bound(fixes, column, {}, &Fix::trace);
    const Fix &after = next == fixes.end() ? fixes.back() : *next, &before = next == fixes.begin() ? after : next[-1];
    const double share = after.trace > before.trace ? (column - before.trace) / (after.trace - before.trace) : 0;
    heights_m[column] = std::lerp(before.height_m.value_or(0), after.height_m.value_or(0), share);
  }
  return heights_m;
}

std::vector<double> ground_heights_m(const ChannelInfo& info, double rise_m) {
  std::vector<double> heights_m(info.elevations_m.begin(), info.elevations_m.end());
  if (heights_m.empty()) heights_m = heights_from_fixes(info);
  const auto along = [&](int column) { return info.axes.position_m(column).value_or(column); };
  const double length = along(info.traces - 1) - along(0);
  for (int column = 0; length > 0 && column < info.traces; ++column) {
    heights_m[column] += rise_m * (along(column) - along(0)) / length;
  }
  return heights_m;
}

}  // namespace

Result<void> add_topography(StepContext& context) {
  ChannelInfo info = context.info();
  const double rows_per_m = 2 / context.value(0, context.traits().velocity_m_per_ns) / info.axes.sample_interval_ns;
  const std::vector<double> heights_m = ground_heights_m(info, context.value(1, 0));
  const auto [lowest_m, highest_m] = std::ranges::minmax(heights_m);
  if (lowest_m == highest_m) {
    context.warn("the line has no heights, or is level. For an even slope, give its rise.");
    return {};
  }
  const double rows = info.samples + std::ceil((highest_m - lowest_m) * rows_per_m);
  if (!(rows <= most_rows)) {
    return context.refuse(
        text("the heights span {:.1f} m, which is too many rows; crop the line.", highest_m - lowest_m));
  }
  std::vector<double> delays(heights_m.size());
  std::ranges::transform(heights_m, delays.begin(),
                         [&](double height_m) { return (highest_m - height_m) * rows_per_m; });
  const int samples = info.samples = static_cast<int>(rows);
  return context.add(
      [delays = std::move(delays), samples](Bundle& bundle) {
        std::array<double, lane_count> own{};
        std::ranges::transform(bundle.columns, own.begin(), [&](int column) { return delays[column]; });
        delay_lanes(bundle, own, samples, Beyond::silence);
      },
      Linearity::other, std::move(info));
}

}  // namespace rootecho::process
