#include <algorithm>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/lines.hpp"
#include "project/json.hpp"
#include "project/pending.hpp"
#include "project/requests/evaluation.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

std::vector<std::string> paths;
std::string truth_path;
std::string output;
std::optional<double> tolerance_m;
bool as_data = false;

std::string percent(std::optional<double> share) { return share ? text("{:.1f}%", 100 * *share) : "-"; }

std::string errors_text(std::string_view name, const LengthErrors& errors) {
  std::string words;
  if (errors.count > 0) {
    words += text("{} error: mean {}, median {}, over {} targets\n", name, percent(errors.mean), percent(errors.median),
                  errors.count);
  }
  if (errors.ranges > 0) {
    words += text("{} ranges: {} of {} hold the truth, median width {}\n", name, percent(errors.coverage),
                  errors.ranges, percent(errors.median_width));
  }
  return words;
}

std::string report(const Evaluation& evaluation) {
  const Tally& total = evaluation.total;
  std::string words = text("Recognition: {} ({} of {}) at a confidence of {} or more\n", percent(total.recognition),
                           total.found, total.targets, total.min_confidence);
  words += text("False alarms: {:.3f} a metre ({} in {:.1f} m)\n", total.false_alarms_per_m, total.false_alarms,
                total.length_m);
  if (evaluation.position_error_m)
    words += text("Position error: mean {:.1f} mm\n", 1000 * *evaluation.position_error_m);
  words += errors_text("Depth", evaluation.depth) + errors_text("Radius", evaluation.radius);

  words += "\nFound  Targets  False alarms  File\n";
  for (const LineScore& line : evaluation.lines) {
    words += text("{:5}  {:7}  {:12}  {}\n", line.tally.found, line.tally.targets, line.tally.false_alarms, line.file);
  }
  words += "\nROC\nConfidence  Recognition  False alarms a metre\n";
  for (const Tally& point : evaluation.roc) {
    words += text("{:10.2f}  {:>11}  {:20.3f}\n", point.min_confidence, percent(point.recognition),
                  point.false_alarms_per_m);
  }
  return words;
}

Task<Result<void>> evaluate(Console& console, const Overrides& overrides) {
  const Result<FileRef> truth = one_file(console, truth_path);
  if (!truth) co_return failure(truth);
  Project project = co_await project_from(console, paths, overrides);
  Evaluate request{.truth = *truth, .detection = project.detection, .tolerance_m = tolerance_m};
  project.detection.min_confidence = std::min(weakest_evaluated, project.detection.min_confidence.value_or(1));
  for (FileFindings& found : co_await findings_of(console, project)) {
    const auto line = std::ranges::find_if(project.lines, [&](const Line& each) {
      return each.files.main.path == found.file && each.channel == found.channel;
    });
    request.lines.push_back({line_ref(project, *line), std::move(found.findings)});
  }
  if (request.lines.empty()) co_return {};

  const auto evaluation = co_await ask(console.engine(), request, {Urgency::interactive});
  if (!evaluation) co_return failure(evaluation);
  for (const std::string& warning : evaluation->warnings) console.tell("rootecho: warning: " + warning);
  co_return write_text(
      console, output,
      as_data ? as_json(*evaluation).dump(2, ' ', false, Json::error_handler_t::replace) + "\n" : report(*evaluation));
}

const Registered<Command> command{{
    .name = "evaluate",
    .summary = "Score a method against a table of true targets",
    .arguments = {{"FILE", &paths, "Radar files, folders, zips or a project", true},
                  {"--truth", &truth_path, "CSV with file, position_m and, if known, depth_m and radius_m", true},
                  {"--tolerance", &tolerance_m,
                   "How far along the line a match may lie (m); by frequency unless given"},
                  {"--json", &as_data, "Give every figure, and each target's outcome, as JSON"},
                  {"-o,--output", &output, "The file to write; standard output unless given"}},
    .accepts = Accepts::settings_and_detection,
    .run = evaluate,
}};

}  // namespace
}  // namespace rootecho::cli
