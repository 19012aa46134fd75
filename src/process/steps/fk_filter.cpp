// An event that dips by p ns/m lies along k = -p f, so a range of dips is a fan in frequency and wavenumber.
#include <cmath>

#include "process/fk_plane.hpp"
#include "process/steps/steps.hpp"

namespace rootecho::process {
namespace {

/// As shares of the steepest dip that an echo can have, 2 / v.
constexpr double automatic_dip = 0.05;
constexpr double fan_edge = 0.1;
constexpr double least_margin = 16;

struct Fan {
  float least_ns_per_m;
  float greatest_ns_per_m;
  float edge_ns_per_m;

  /// 0 within the fan, rising smoothly to 1 over its edge.
  [[nodiscard]] Quad passed(Quad dip_ns_per_m) const {
    const Quad outside = __builtin_elementwise_max(least_ns_per_m - dip_ns_per_m, dip_ns_per_m - greatest_ns_per_m);
    const Quad share = __builtin_elementwise_min(__builtin_elementwise_max(outside / edge_ns_per_m, Quad(0)), Quad(1));
    return share * share * (3 - 2 * share);
  }
};

void remove_fan(Radargram& stretch, const Fan& fan, double spacing_m, int padding) {
  const FkGrid grid{.rows = fast_length(stretch.samples + stretch.samples / 4),
                    .traces = fast_length(stretch.traces + padding)};
  const double dip_unit = grid.rows * stretch.axes.sample_interval_ns / (grid.traces * spacing_m);
  change_in_fk(stretch, grid, [&](Quad wavenumbers, auto before, auto after) {
    constexpr float tiny = 1e-3F;
    for (int entry = 0; entry < grid.rows; ++entry) {
      const auto bin = static_cast<float>(2 * entry <= grid.rows ? entry : entry - grid.rows);
      const Quad passed = fan.passed(wavenumbers * (static_cast<float>(-dip_unit) / (bin + tiny)));
      after[entry] = {before[entry].real * passed, before[entry].imag * passed};
    }
  });
}

}  // namespace

Result<void> add_fk_filter(StepContext& context) {
  const auto spacing_m = context.even_spacing_m();
  if (!spacing_m) return failure(spacing_m);
  const double steepest = 2 / context.traits().velocity_m_per_ns;
  const double first = context.value(0, -automatic_dip * steepest), second = context.value(1, automatic_dip * steepest);
  const Fan fan{static_cast<float>(std::min(first, second)), static_cast<float>(std::max(first, second)),
                static_cast<float>(fan_edge * steepest)};
  // The edge spreads a trace over about one period divided by its width.
  const double reach = 2 * context.traits().period_ns() / fan.edge_ns_per_m / *spacing_m;
  const double margin = std::min<double>(std::max(reach, least_margin), widest_margin(context.info().samples));
  return context.add_blocks(
      [fan, spacing = *spacing_m](Radargram& stretch, int padding) { remove_fan(stretch, fan, spacing, padding); },
      static_cast<int>(margin));
}

}  // namespace rootecho::process
