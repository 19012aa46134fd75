#include "process/migration.hpp"

#include <cmath>

#include "process/steps/steps.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

/// Stolt's grid starts at time zero, so the rows that a crop took away still cost memory.
constexpr double most_missing_rows = 4096;
/// Beyond 45 degrees at the bottom of the record, an antenna sends little.
constexpr double automatic_aperture_share = 0.7;

int margin_within_memory(StepContext& context, double traces) {
  const int widest = widest_margin(context.info().samples);
  if (traces > widest && context.info().traces > widest) {
    context.warn(text("echoes are gathered from {} traces either side at most; stack the line first.", widest));
  }
  return static_cast<int>(std::min<double>(traces, widest));
}

}  // namespace

Result<void> add_stolt(StepContext& context) {
  if (const auto spacing_m = context.even_spacing_m(); !spacing_m) return failure(spacing_m);
  const ChannelInfo& info = context.info();
  if (-info.axes.row_at(0) > std::min(most_missing_rows, 64.0 * info.samples)) {
    return context.refuse("the traces start too long after time zero; migrate before cropping.");
  }
  const double velocity = context.value(0, context.traits().velocity_m_per_ns);
  return context.add_blocks(
      [velocity](Radargram& stretch, int padding) { stretch = stolt(std::move(stretch), velocity, padding); },
      margin_within_memory(context, aperture_traces(info.axes, info.samples, velocity)));
}

Result<void> add_kirchhoff(StepContext& context) {
  const auto spacing_m = context.even_spacing_m();
  if (!spacing_m) return failure(spacing_m);
  const double velocity = context.value(0, context.traits().velocity_m_per_ns);
  const double reach = aperture_traces(context.info().axes, context.info().samples, velocity);
  const double aperture_m = context.value(1, automatic_aperture_share * reach * *spacing_m);
  const int aperture = margin_within_memory(context, std::round(aperture_m / *spacing_m));
  return context.add_blocks(
      [=](Radargram& stretch, int /*padding*/) { stretch = kirchhoff(std::move(stretch), velocity, aperture); },
      aperture);
}

}  // namespace rootecho::process
