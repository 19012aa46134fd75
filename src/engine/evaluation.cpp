#include "project/requests/evaluation.hpp"

#include <algorithm>

#include "detect/findings.hpp"
#include "detect/scoring.hpp"
#include "engine/engine.hpp"
#include "engine/recordings.hpp"
#include "radargram/text.hpp"

namespace rootecho::engine {
namespace {

/// What a line without distances counts as, for its rate of false alarms.
constexpr double assumed_traces_per_m = 50;

Result<detect::ScoredLine> scored_line(Engine& engine, const EvaluatedLine& evaluated,
                                       std::vector<detect::TrueTarget> truth, std::vector<std::string>& warnings) {
  const std::string& file = evaluated.line.files.main.path;
  const auto source = open_channel(engine, evaluated.line);
  if (!source) return failure(source, file);
  const ChannelInfo& info = (*source)->info();
  const std::optional<double> end_m = info.axes.position_m(info.traces - 1);
  if (!end_m && !truth.empty()) {
    return failure(ErrorKind::unsupported, "it has no distances to match the truth table's. Give its trace spacing.",
                   file);
  }
  if (!end_m)
    warnings.push_back(text("{} has no distances, and counts as {} traces a metre.", file, assumed_traces_per_m));
  return detect::ScoredLine{file, end_m.value_or(info.traces / assumed_traces_per_m), evaluated.findings,
                            std::move(truth)};
}

Result<Evaluation> evaluate(Engine& engine, const Evaluate& request) {
  if (request.tolerance_m && !(*request.tolerance_m > 0)) {
    return failure(ErrorKind::bad_setting, "the tolerance must be above 0 m.");
  }
  std::vector<std::string> files, warnings;
  for (const EvaluatedLine& evaluated : request.lines) files.push_back(evaluated.line.files.main.path);
  auto truth = engine.host().read_table(request.truth).and_then([&](const Table& table) {
    return detect::read_truth(table, files);
  });
  if (!truth) return failure(truth, request.truth.path);
  if (std::ranges::all_of(*truth, [](const auto& targets) { return targets.empty(); })) {
    warnings.emplace_back("The truth table names none of these files, so every target counts as a false alarm.");
  }

  std::vector<detect::ScoredLine> lines;
  for (std::size_t index = 0; index < files.size(); ++index) {
    auto line = scored_line(engine, request.lines[index], std::move((*truth)[index]), warnings);
    if (!line) return failure(line);
    line->tolerance_m = request.tolerance_m;
    lines.push_back(std::move(*line));
  }
  const Detection& detection = request.detection;
  Evaluation evaluation =
      detect::evaluate(lines, detection.min_confidence.value_or(detect::default_threshold(detection.sought)));
  evaluation.warnings = std::move(warnings);
  return evaluation;
}

const auto registered = handles(evaluate);

}  // namespace
}  // namespace rootecho::engine
