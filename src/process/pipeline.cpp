#include "process/pipeline.hpp"

#include <algorithm>

#include "process/steps/steps.hpp"

namespace rootecho::process {
namespace {

constexpr int traces_for_traits = 48;

using StepBuilder = Result<void> (*)(StepContext&);

StepBuilder builder_of(StepKind kind) {
  switch (kind) {
    case StepKind::time_zero:
      return add_time_zero;
    case StepKind::align:
      return add_alignment;
    case StepKind::dc:
      return add_dc_removal;
    case StepKind::dewow:
      return add_dewow;
    case StepKind::background_mean:
      return add_mean_background;
    case StepKind::background_median:
      return add_median_background;
    case StepKind::background_moving:
      return add_moving_background;
    case StepKind::background_svd:
      return add_svd_background;
    case StepKind::bandpass:
      return add_bandpass;
    case StepKind::notch:
      return add_notch;
    case StepKind::fk:
      return add_fk_filter;
    case StepKind::despike:
      return add_despiking;
    case StepKind::deconvolve:
      return add_deconvolution;
    case StepKind::gain_decay:
      return add_decay_gain;
    case StepKind::gain_power:
      return add_power_gain;
    case StepKind::gain_exponential:
      return add_exponential_gain;
    case StepKind::agc:
      return add_agc;
    case StepKind::envelope:
      return add_envelope;
    case StepKind::stack:
      return add_stacking;
    case StepKind::crop_time:
      return add_time_crop;
    case StepKind::crop_traces:
      return add_trace_crop;
    case StepKind::reverse:
      return add_reversal;
    case StepKind::resample:
      return add_resampling;
    case StepKind::topography:
      return add_topography;
    case StepKind::stolt:
      return add_stolt;
    case StepKind::kirchhoff:
      return add_kirchhoff;
  }
  std::unreachable();
}

}  // namespace

Result<Pipeline> raw_pipeline(std::shared_ptr<const TraceSource> source, const Settings& settings) {
  ChannelInfo info = source->info();
  if (info.traces < 1 || info.samples < 1) return failure(ErrorKind::unreadable, "the line holds no traces.");
  if (settings.antenna_separation_m) info.antenna.separation_m = settings.antenna_separation_m;
  const StagePointer traces = source_stage(std::move(source));
  const auto sample = sample_traces(*traces, traces_for_traits);
  if (!sample) return failure(sample);
  const Traits traits = find_traits(*sample, info, settings);
  info.antenna.frequency_mhz = traits.frequency_mhz;
  if (traits.is_gather) info.acquisition = Acquisition::gather;
  const std::size_t bytes = stage_bytes(info) + source_stage_bytes(info);
  return Pipeline{.traces = relabelled(traces, std::move(info)), .traits = traits, .bytes = bytes};
}

Result<Recipe> steps_for(const ChannelInfo& info, std::string_view recipe, const Settings& settings) {
  Result<Recipe> steps = parse_recipe(recipe);
  if (!steps) return steps;
  if (recipe == "auto" && info.acquisition == Acquisition::picture) steps->clear();
  if (recipe == "auto" && info.acquisition == Acquisition::gather) {
    std::erase_if(*steps, [](const Step& step) { return step.kind == StepKind::background_median; });
  }
  for (Step& step : *steps) {
    if (step.kind == StepKind::time_zero && settings.time_zero_ns) step.values[0] = settings.time_zero_ns;
  }
  return steps;
}

Result<Pipeline> extended(Pipeline pipeline, const Recipe& steps) {
  for (Step step : steps) {
    if (step.enabled) {
      StepContext context(pipeline, step);
      if (const auto added = builder_of(step.kind)(context); !added) return failure(added);
    }
    pipeline.steps.push_back(std::move(step));
  }
  return pipeline;
}

Result<Radargram> processed(Radargram radargram, std::string_view recipe, const Settings& settings) {
  const auto source = std::make_shared<StoredTraces>(std::move(radargram));
  const auto steps = steps_for(source->info(), recipe, settings);
  if (!steps) return failure(steps);
  return raw_pipeline(source, settings)
      .and_then([&](Pipeline raw) { return extended(std::move(raw), *steps); })
      .and_then([](const Pipeline& line) { return read_stretch(*line.traces, 0, line.traces->info().traces); });
}

}  // namespace rootecho::process
