// A line's targets as the user sees them: detected, refined, edited, cut at the threshold and calibrated on digs.
#include <algorithm>

#include "detect/sections.hpp"
#include "engine/detection.hpp"
#include "engine/lines.hpp"
#include "engine/recordings.hpp"
#include "engine/refinement.hpp"
#include "fit/digs.hpp"
#include "process/fading.hpp"

namespace rootecho::engine {
namespace {

struct Edited {
  Target target;
  int edit = no_edit;
  /// Its place among the detected targets, unless a person placed it.
  std::optional<std::size_t> origin;
};

double period_samples(const ChannelInfo& channel, const Findings& findings) {
  constexpr double usual_periods_in_a_trace = 20;
  if (!findings.frequency_mhz || !channel.axes.timed) return channel.samples / usual_periods_in_a_trace;
  return 1000 / *findings.frequency_mhz / channel.axes.sample_interval_ns;
}

/// Pairs targets with their edits, and adds a place for each target that only an edit vouches for.
std::vector<Edited> paired(const Findings& findings, const Findings& unrefined, const std::vector<TargetEdit>& edits,
                           double period) {
  std::vector<int> edit_of_target = match_edits(findings, edits, period);
  // An edit may have been made before the waveform fit moved its target.
  const std::vector<int> earlier = match_edits(unrefined, edits, period);
  for (std::size_t index = 0; index < earlier.size(); ++index) {
    if (edit_of_target[index] == no_edit && !std::ranges::contains(edit_of_target, earlier[index])) {
      edit_of_target[index] = earlier[index];
    }
  }
  std::vector<Edited> kept;
  for (std::size_t index = 0; index < findings.targets.size(); ++index) {
    const int edit = edit_of_target[index];
    const Target& target = findings.targets[index];
    if (target.confidence >= findings.min_confidence || (edit != no_edit && vouches(edits[edit]))) {
      kept.push_back({target, edit, index});
    }
  }
  for (int edit = 0; edit < std::ssize(edits); ++edit) {
    if (vouches(edits[edit]) && !std::ranges::contains(edit_of_target, edit)) {
      kept.push_back({.edit = edit});
    }
  }
  return kept;
}

Result<void> carry_out(const FindTargets& request, Edited& edited, Engine& engine, const Findings& findings) {
  const TargetEdit& edit = request.edits[edited.edit];
  Target& target = edited.target;
  if (edit.curve || !edited.origin) {
    auto placed = placed_target(engine, request.line, findings, edit.curve.value_or(PlacedCurve{edit.anchor}));
    if (placed && request.detection.refine) placed = measured_target(engine, request.line, findings, *placed);
    if (!placed) return failure(placed);
    target = std::move(*placed);
    edited.origin.reset();
  }
  target.review = edit.review;
  target.note = edit.note;
  return {};
}

/// Numbered on from the reported targets, and never the second echo of one.
std::vector<Target> faint_targets(const Findings& detected, const Findings& reported) {
  constexpr double faintest_confidence = 0.1;
  std::vector<Target> faint;
  for (const Target& target : detected.targets) {
    const auto hides_it = [&](const Target& other) {
      const auto [left, top, right, bottom] = other.box;
      const auto [trace, sample] = target.apex;
      return std::abs(trace - other.apex.trace) < (right - left) / 4 && sample >= top && sample <= bottom;
    };
    if (target.confidence < faintest_confidence || target.confidence >= reported.min_confidence) continue;
    if (std::ranges::any_of(reported.targets, hides_it)) continue;
    faint.push_back(target);
    faint.back().id = static_cast<int>(reported.targets.size() + faint.size());
    faint.back().curve = {};
  }
  return faint;
}

struct Reviewed {
  FindTargets::Reply reply;
  /// For each target, its place among those detected.
  std::vector<std::optional<std::size_t>> origins;
  std::shared_ptr<const RefinedLine> refined;
  std::vector<DigCheck> digs;
};

Result<Reviewed> reviewed(Engine& engine, const FindTargets& request) {
  const Detection& detection = request.detection;
  const auto channel = open_channel(engine, request.line);
  if (!channel) return failure(channel);
  const auto detected = detected_targets(engine, request.line, detection.method, detection.sought);
  if (!detected) return failure(detected);
  const auto refined =
      detection.refine ? refined_targets(engine, request.line, detection.method, detection.sought) : nullptr;
  if (!refined) return failure(refined);

  Reviewed result{.reply = {*refined ? (*refined)->findings : **detected}, .refined = *refined};
  Findings& findings = result.reply.findings;
  findings.min_confidence = detection.min_confidence.value_or(findings.min_confidence);
  std::vector<Edited> kept = paired(findings, **detected, request.edits, period_samples((*channel)->info(), findings));
  for (Edited& edited : kept) {
    if (edited.edit == no_edit) continue;
    const auto applied = carry_out(request, edited, engine, findings);
    if (!applied) return failure(applied);
  }
  std::ranges::stable_sort(kept, {}, [](const Edited& edited) { return edited.target.apex.trace; });

  findings.targets.clear();
  for (auto& [target, edit, origin] : kept) {
    target.id = static_cast<int>(findings.targets.size()) + 1;
    findings.targets.push_back(std::move(target));
    result.reply.edit_of_target.push_back(edit);
    result.origins.push_back(origin);
  }
  if (!detection.min_confidence)
    result.reply.faint = faint_targets(*refined ? (*refined)->findings : **detected, findings);
  result.digs = fit::calibrate(findings, request.edits, result.reply.edit_of_target);
  return result;
}

/// Judged on the line's first section, which detection has prepared already.
Result<std::shared_ptr<const std::optional<double>>> faded_ns(Engine& engine, const LineRef& line) {
  const auto measure = [&]() -> Result<std::optional<double>> {
    const auto source = open_channel(engine, line);
    if (!source) return failure(source);
    const detect::Span span = detect::spans_of((*source)->info(), line.closed).front();
    return prepared_line(engine, line, span.first, span.count).transform([](const auto& prepared) {
      return process::faded_ns(prepared->cleaned);
    });
  };
  return engine.cached<std::optional<double>>(to_wire(line), measure, [](const auto& time) { return sizeof time; });
}

Result<FindTargets::Reply> find_targets(Engine& engine, const FindTargets& request) {
  const auto faded = faded_ns(engine, request.line);
  if (!faded) return failure(faded);
  Result<Reviewed> result = reviewed(engine, request);
  if (!result) return failure(result);
  result->reply.faded_ns = **faded;
  return std::move(result->reply);
}

Result<ExplainTarget::Reply> explain_target(Engine& engine, const ExplainTarget& request) {
  auto result = reviewed(engine, request.search);
  if (!result) return failure(result);
  ExplainTarget::Reply reply{.digs = std::move(result->digs)};
  const bool exists = request.target_id >= 1 && request.target_id <= std::ssize(result->origins);
  if (const auto origin = exists ? result->origins[request.target_id - 1] : std::nullopt; origin && result->refined) {
    reply.evidence = result->refined->evidence[*origin];
  }
  return reply;
}

const auto finds = handles(find_targets);
const auto explains = handles(explain_target);

}  // namespace
}  // namespace rootecho::engine
