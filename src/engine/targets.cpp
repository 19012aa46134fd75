// A line's targets as the user sees them: detected, then edited, then cut at the threshold.
#include <algorithm>

#include "engine/detection.hpp"
#include "engine/recordings.hpp"
#include "project/requests/targets.hpp"

namespace rootecho::engine {
namespace {

struct Edited {
  Target target;
  int edit = no_edit;
};

double period_samples(const ChannelInfo& channel, const Findings& findings) {
  constexpr double usual_periods_in_a_trace = 20;
  if (!findings.frequency_mhz || !channel.axes.timed) return channel.samples / usual_periods_in_a_trace;
  return 1000 / *findings.frequency_mhz / channel.axes.sample_interval_ns;
}

/// Pairs targets with their edits, and adds a place for each target that only an edit vouches for.
std::vector<Edited> paired(const Findings& findings, const std::vector<TargetEdit>& edits, double period) {
  const std::vector<int> edit_of_target = match_edits(findings, edits, period);
  std::vector<Edited> kept;
  for (std::size_t index = 0; index < findings.targets.size(); ++index) {
    const int edit = edit_of_target[index];
    const Target& target = findings.targets[index];
    if (target.confidence >= findings.min_confidence || (edit != no_edit && vouches(edits[edit]))) {
      kept.push_back({target, edit});
    }
  }
  for (int edit = 0; edit < std::ssize(edits); ++edit) {
    if (vouches(edits[edit]) && !std::ranges::contains(edit_of_target, edit)) {
      kept.push_back({{.method = Method::manual}, edit});
    }
  }
  return kept;
}

Result<void> apply(const TargetEdit& edit, Target& target, Engine& engine, const LineRef& line,
                   const Findings& findings) {
  if (edit.curve || target.method == Method::manual) {
    auto placed = placed_target(engine, line, findings, edit.curve.value_or(PlacedCurve{edit.anchor}));
    if (!placed) return failure(placed);
    target = std::move(*placed);
  }
  target.review = edit.review;
  target.note = edit.note;
  return {};
}

Result<FindTargets::Reply> find_targets(Engine& engine, const FindTargets& request) {
  const auto channel = open_channel(engine, request.line);
  if (!channel) return failure(channel);
  const auto detected = detected_targets(engine, request.line, request.detection.method, request.detection.sought);
  if (!detected) return failure(detected);

  FindTargets::Reply reply{**detected};
  Findings& findings = reply.findings;
  findings.min_confidence = request.detection.min_confidence.value_or(findings.min_confidence);

  std::vector<Edited> kept = paired(findings, request.edits, period_samples((*channel)->info(), findings));
  for (auto& [target, edit] : kept) {
    if (edit == no_edit) continue;
    const auto applied = apply(request.edits[edit], target, engine, request.line, findings);
    if (!applied) return failure(applied);
  }
  std::ranges::stable_sort(kept, {}, [](const Edited& edited) { return edited.target.apex.trace; });

  findings.targets.clear();
  for (auto& [target, edit] : kept) {
    target.id = static_cast<int>(findings.targets.size()) + 1;
    findings.targets.push_back(std::move(target));
    reply.edit_of_target.push_back(edit);
  }
  return reply;
}

const auto registered = handles(find_targets);

}  // namespace
}  // namespace rootecho::engine
