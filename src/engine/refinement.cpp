#include "engine/refinement.hpp"

#include <algorithm>

#include "detect/findings.hpp"
#include "detect/sections.hpp"
#include "engine/detection.hpp"
#include "engine/lines.hpp"
#include "engine/recordings.hpp"
#include "fit/waveform/refinement.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::engine {
namespace {

/// With its pictures.
constexpr std::size_t target_bytes = 16384;

Result<fit::Refinement> refine_span(Engine& engine, const LineRef& line, const detect::Span& span,
                                    const Findings& findings, std::span<const Target> targets,
                                    const std::function<void(double)>& report_progress) {
  const auto prepared = prepared_line(engine, line, span.first, span.count);
  if (!prepared) return failure(prepared);
  const StageTimer timer = engine.timed("refine");
  const process::Prepared& stretch = **prepared;
  // A typed time zero hides the direct wave from the preparation, but not from the fit.
  const auto direct_wave_ns = line.settings.time_zero_ns ? stretch.time_zero_ns : stretch.direct_wave_ns;
  return fit::refine({stretch.raw, direct_wave_ns, findings, targets}, report_progress);
}

/// The fit may nudge a target at a ring's seam just past either end.
void keep_within_file(Target& target, const ChannelInfo& ring) {
  const double trace = std::clamp(target.apex.trace, 0.0, ring.traces - 1.0);
  if (std::exchange(target.apex.trace, trace) != trace) target.position_m = ring.axes.position_m(trace);
}

Result<RefinedLine> refine_line(Engine& engine, const LineRef& line, const Findings& detected) {
  const auto source = open_channel(engine, line);
  if (!source) return failure(source);
  RefinedLine refined{detected, std::vector<FitEvidence>(detected.targets.size())};
  std::vector<double> velocities;
  const std::vector<detect::Span> spans = detect::spans_of((*source)->info(), line.closed);
  for (std::size_t done = 0; done < spans.size(); ++done) {
    const detect::Span& span = spans[done];
    std::vector<std::size_t> indices;
    std::vector<Target> targets;
    for (std::size_t index = 0; index < detected.targets.size(); ++index) {
      const Target& target = detected.targets[index];
      const bool is_own = target.apex.trace >= span.own_start && target.apex.trace < span.own_end;
      if (!is_own || target.confidence < detected.min_confidence) continue;
      indices.push_back(index);
      targets.push_back(target);
    }
    if (targets.empty()) continue;
    auto fitted = refine_span(engine, line, span, detected, targets, [&](double fraction) {
      engine.host().report_progress((done + fraction) / spans.size());
    });
    if (!fitted) return failure(fitted);
    for (std::size_t place = 0; place < indices.size(); ++place) {
      refined.findings.targets[indices[place]] = std::move(fitted->targets[place]);
      refined.evidence[indices[place]] = std::move(fitted->evidence[place]);
    }
    if (fitted->velocity_m_per_ns) velocities.push_back(*fitted->velocity_m_per_ns);
  }

  if (!velocities.empty()) {
    refined.findings.velocity_m_per_ns = median(velocities);
    refined.findings.velocity_source = VelocitySource::waveforms;
  }
  Axes axes = (*source)->info().axes;
  axes.start_ns = -detected.time_zero_ns;
  for (Target& target : refined.findings.targets) {
    if (line.closed) keep_within_file(target, (*source)->info());
    if (target.depth_m.high || !target.depth_m.value) continue;
    detect::locate(target, axes, refined.findings);
    target.radius_m = {.reason = "It is too doubtful to be measured."};
  }
  return refined;
}

}  // namespace

Result<std::shared_ptr<const RefinedLine>> refined_targets(Engine& engine, const LineRef& line, Method method,
                                                           Sought sought) {
  const auto detected = detected_targets(engine, line, method, sought);
  if (!detected) return failure(detected);
  return engine.cached<RefinedLine>(
      to_wire(line, method, sought), [&] { return refine_line(engine, line, **detected); },
      [](const RefinedLine& made) { return (made.evidence.size() + 1) * target_bytes; });
}

Result<Target> measured_target(Engine& engine, const LineRef& line, Findings findings, Target placed) {
  const auto source = open_channel(engine, line);
  if (!source) return failure(source);
  const std::vector<detect::Span> spans = detect::spans_of((*source)->info(), line.closed);
  const auto span =
      std::ranges::find_if(spans, [&](const detect::Span& each) { return placed.apex.trace < each.own_end; });
  findings.targets.clear();
  findings.min_confidence = 0;
  const auto fitted = engine.cached<fit::Refinement>(
      to_wire(line, findings, placed),
      [&] { return refine_span(engine, line, *span, findings, {&placed, 1}, [](double) {}); },
      [](const fit::Refinement& /*made*/) { return target_bytes; });
  if (!fitted) return failure(fitted);
  return fit::measured_in_place(std::move(placed), (*fitted)->targets.front(), findings);
}

}  // namespace rootecho::engine
