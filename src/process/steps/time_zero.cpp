#include <cmath>

#include "process/steps/steps.hpp"
#include "radargram/text.hpp"

namespace rootecho::process {
namespace {

/// Time zero counts from the start of the record, wherever earlier steps have cut it.
Result<void> start_at(StepContext& context, double time_zero_ns) {
  context.traits().time_zero_ns = time_zero_ns;
  if (context.keeps_early_rows()) return {};
  const ChannelInfo& info = context.info();
  const double interval_ns = info.axes.sample_interval_ns;
  const double zero_row = info.axes.row_of(time_zero_ns / interval_ns);
  if (zero_row > info.samples - 1) {
    return context.refuse(text("{:g} ns is past the end of the traces; give an earlier time zero.", time_zero_ns));
  }
  const int first = static_cast<int>(std::max(0.0, std::round(zero_row)));
  return add_row_crop(context, first, info.samples - first, (first - zero_row) * interval_ns);
}

}  // namespace

Result<void> add_row_crop(StepContext& context, int first, int count, double start_ns) {
  ChannelInfo cropped = context.info();
  cropped.samples = count;
  cropped.axes.start_ns = start_ns;
  cropped.axes.origin.sample += first * cropped.axes.step.sample;
  return context.add(
      [first, count](Bundle& bundle) {
        bundle.rows.resize(first + count);
        bundle.rows.erase(bundle.rows.begin(), bundle.rows.begin() + first);
      },
      Linearity::linear, std::move(cropped));
}

Result<void> add_time_zero(StepContext& context) {
  if (!context.given(0) && !context.traits().direct_wave_ns) {
    context.warn("no direct wave was found, as in a file that was processed already; time starts with the record.");
  }
  return start_at(context, context.value(0, context.traits().time_zero_ns));
}

}  // namespace rootecho::process
