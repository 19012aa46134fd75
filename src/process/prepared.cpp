#include "process/prepared.hpp"

#include <algorithm>
#include <cmath>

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

void append(Radargram& whole, const Radargram& part) {
  whole.values.insert(whole.values.end(), part.values.begin(), part.values.end());
  whole.traces += part.traces;
}

/// The whole turns that lie before a trace of a ring; negative before its start.
int turns_before(int trace, int turn) { return static_cast<int>(std::floor(static_cast<double>(trace) / turn)); }

/// Makes traces and distances count on through the seam, as if the ring were unrolled.
void unroll(Axes& stretch, const Axes& ring, int turn, int first, int count) {
  stretch.origin = ring.in_file(first, 0);
  if (!ring.trace_spacing_m) return;
  const auto position_m = [&](int trace) {
    const int turns = turns_before(trace, turn);
    return *ring.position_m(trace - turns * turn) + turns * (*ring.position_m(turn) - *ring.position_m(0));
  };
  stretch.start_m = position_m(first);
  stretch.positions_m.resize(ring.positions_m.empty() ? 0 : count);
  for (int column = 0; column < std::ssize(stretch.positions_m); ++column) {
    stretch.positions_m[column] = position_m(first + column);
  }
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

Result<Prepared> Preparer::stretch_of_ring(int first, int count) const {
  const ChannelInfo& info = raw_.traces->info();
  const int turn = info.traces - 1;
  if (turn < 1 || count < 1 || (first >= 0 && first + count <= info.traces)) return stretch(first, count);
  // More than a turn past either end shows nothing new.
  const int end = std::min(first + count, 2 * turn + 1);
  first = std::clamp(first, -turn, end - 1);
  const auto piece_from = [&](int trace) {
    const int own = trace - turns_before(trace, turn) * turn;
    return stretch(own, std::min(end - trace, turn - own));
  };
  Result<Prepared> joined = piece_from(first);
  while (joined && first + joined->raw.traces < end) {
    const Result<Prepared> piece = piece_from(first + joined->raw.traces);
    if (!piece) return failure(piece);
    append(joined->cleaned, piece->cleaned);
    append(joined->raw, piece->raw);
  }
  if (!joined) return joined;
  for (Radargram* each : {&joined->cleaned, &joined->raw}) unroll(each->axes, info.axes, turn, first, each->traces);
  return joined;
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
