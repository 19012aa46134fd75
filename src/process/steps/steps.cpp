#include "process/steps/steps.hpp"

#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"

namespace rootecho::process {

double StepContext::value(std::size_t parameter, double automatic) {
  const Parameter& limits = step_info(step_.kind).parameters[parameter];
  const double chosen = std::clamp(limits.whole ? std::round(automatic) : tidy(automatic), limits.low, limits.high);
  const double used = step_.values[parameter].value_or(chosen);
  step_.values[parameter] = used;
  return used;
}

Result<double> StepContext::spacing_m() const {
  if (const auto spacing = info().axes.trace_spacing_m; spacing && *spacing > 0) return *spacing;
  return refuse("the line has no distances; give a trace spacing or a mark spacing, or leave this step out.");
}

Result<double> StepContext::even_spacing_m() {
  if (!info().axes.positions_m.empty())
    warn("the traces are unevenly spaced; put the step \"resample\" before this one.");
  return spacing_m();
}

void StepContext::warn(std::string_view words) {
  pipeline_.warnings.push_back(text("{}: {}", step_info(step_.kind).name, words));
}

std::unexpected<Error> StepContext::refuse(std::string_view cause) const {
  return failure(ErrorKind::unsupported, text("{}: {}", step_info(step_.kind).name, cause));
}

Result<void> StepContext::add(StagePointer stage) {
  pipeline_.traces = std::move(stage);
  pipeline_.bytes += stage_bytes(info());
  return {};
}

Result<void> StepContext::add(Filter filter, Linearity linearity, ChannelInfo changed) {
  return add(filter_stage(line(), std::move(filter), linearity, std::move(changed)));
}

Result<void> StepContext::add_blocks(BlockFilter filter, int margin) {
  StagePointer stage = block_stage(line(), std::move(filter), margin);
  const std::size_t kept_traces = std::min(2 * (stage->block_traces() + 2 * margin), info().traces);
  pipeline_.bytes += kept_traces * info().samples * sizeof(float);
  return add(std::move(stage));
}

std::size_t stage_bytes(const ChannelInfo& info) {
  const std::size_t chunk = std::min(chunk_traces(info.samples), info.traces + lane_count);
  return (info.axes.positions_m.size() + info.axes.file_traces.size()) * sizeof(double) +
         (info.elevations_m.size() + chunk * info.samples) * sizeof(float);
}

}  // namespace rootecho::process
