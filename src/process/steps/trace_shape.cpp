// Steps that need nothing but the trace itself: DC removal, dewow and the envelope.
#include "process/filters.hpp"
#include "process/steps/steps.hpp"

namespace rootecho::process {

Result<void> add_dc_removal(StepContext& context) { return context.add(remove_dc, Linearity::linear); }

Result<void> add_dewow(StepContext& context) {
  const double window_ns = context.value(0, context.traits().period_ns());
  const int half = half_window(window_ns, context.info().axes.sample_interval_ns, context.info().samples);
  return context.add(dewow_filter(half), Linearity::linear);
}

Result<void> add_envelope(StepContext& context) {
  return context.add(envelope_filter(context.info().samples), Linearity::other);
}

}  // namespace rootecho::process
