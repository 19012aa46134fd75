#include "process/prepared.hpp"

#include <algorithm>

namespace rootecho::process {
namespace {

bool removes_background(const Step& step) {
  using enum StepKind;
  return step.kind == background_mean || step.kind == background_median || step.kind == background_moving ||
         step.kind == background_svd;
}

bool removes_offset(const Step& step) { return step.kind == StepKind::dc || step.kind == StepKind::dewow; }

/// The recipe's cleaning steps, with what detection cannot do without.
Recipe cleaning_steps(Recipe steps) {
  std::erase_if(steps, [](const Step& step) {
    return !step.enabled || step.kind == StepKind::time_zero || step_info(step.kind).family != StepFamily::cleaning;
  });
  if (std::ranges::none_of(steps, removes_offset)) steps.insert(steps.begin(), make_step(StepKind::dc));
  if (std::ranges::none_of(steps, removes_background)) steps.push_back(make_step(StepKind::background_median));
  return steps;
}

std::optional<double> given_time_zero_ns(const Recipe& steps, const Settings& settings) {
  std::optional<double> given = settings.time_zero_ns;
  for (const Step& step : steps) {
    if (step.enabled && step.kind == StepKind::time_zero && step.values[0]) given = step.values[0];
  }
  return given;
}

}  // namespace

Result<Preparer> Preparer::make(const Pipeline& raw, std::string_view recipe, const Settings& settings) {
  const auto steps = steps_for(raw.traces->info(), recipe, settings);
  if (!steps) return failure(steps);
  const std::optional<double> given_ns = given_time_zero_ns(*steps, settings);

  Pipeline start = raw;
  start.traits.time_zero_ns = given_ns.value_or(raw.traits.time_zero_ns);
  start.keeps_early_rows = true;
  const Recipe cleaning = cleaning_steps(*steps);
  Recipe least{make_step(StepKind::dc)};
  // Both must show an echo in the same row.
  std::ranges::copy_if(cleaning, std::back_inserter(least),
                       [](const Step& step) { return step.kind == StepKind::align; });

  auto cleaned = extended(start, cleaning), centred = extended(start, least);
  if (!cleaned) return failure(cleaned);
  if (!centred) return failure(centred);
  Preparer preparer;
  preparer.cleaned_ = std::move(*cleaned);
  preparer.raw_ = std::move(*centred);
  preparer.picked_time_zero_ = !given_ns;
  return preparer;
}

Result<Prepared> Preparer::stretch(int first, int count) const {
  const ChannelInfo& info = raw_.traces->info();
  first = std::clamp(first, 0, info.traces - 1);
  count = std::clamp(count, 1, info.traces - first);
  auto cleaned = read_stretch(*cleaned_.traces, first, count), raw = read_stretch(*raw_.traces, first, count);
  if (!cleaned) return failure(cleaned);
  if (!raw) return failure(raw);
  const Traits& traits = raw_.traits;
  cleaned->axes.start_ns = raw->axes.start_ns = -traits.time_zero_ns;
  return Prepared{.cleaned = std::move(*cleaned),
                  .raw = std::move(*raw),
                  .time_zero_ns = traits.time_zero_ns,
                  .direct_wave_ns = picked_time_zero_ ? traits.direct_wave_ns : std::nullopt,
                  .acquisition = info.acquisition};
}

Result<Prepared> prepare(const TraceSource& source, int first, int count, std::string_view recipe,
                         const Settings& settings) {
  const std::shared_ptr<const TraceSource> borrowed(std::shared_ptr<void>(), &source);
  return raw_pipeline(borrowed, settings)
      .and_then([&](const Pipeline& raw) { return Preparer::make(raw, recipe, settings); })
      .and_then([&](const Preparer& preparer) { return preparer.stretch(first, count); });
}

Result<Prepared> prepare(Radargram line, std::string_view recipe, const Settings& settings) {
  const int traces = line.traces;
  return prepare(StoredTraces(std::move(line)), 0, traces, recipe, settings);
}

}  // namespace rootecho::process
