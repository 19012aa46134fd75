// Detect: a method scored against the truth, of the lab's scene or of the user's lines.
#include <algorithm>
#include <ranges>

#include "project/requests/targets.hpp"
#include "radargram/text.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/table.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/setback.hpp"
#include "ui/lab/subject.hpp"
#include "ui/lab/verdicts.hpp"

namespace rootecho::ui::lab {
namespace {

using Candidates = std::vector<EvaluatedLine>;

/// Down to the weakest, and without the user's edits: it is the method that is judged.
Task<Result<Candidates>> find_candidates(Transport& engine, std::vector<LineRef> lines, Detection detection,
                                         double& progress) {
  detection.min_confidence = weakest_evaluated;
  progress = 0;
  std::vector<Pending<FindTargets::Reply>> asked;
  asked.reserve(lines.size());
  for (const LineRef& line : lines) {
    asked.push_back(ask(engine, FindTargets{line, detection}, {Urgency::normal, line.files.main.key}));
  }
  Candidates candidates;
  for (std::size_t index = 0; index < lines.size(); ++index) {
    auto found = co_await asked[index];
    if (!found) co_return failure(found, lines[index].files.main.path);
    candidates.push_back({lines[index], std::move(found->findings)});
    progress = (index + 1.0) / lines.size();
  }
  co_return candidates;
}

void draw_errors(const Evaluation& evaluation, Units units) {
  const auto percent = [](std::optional<double> fraction) { return fraction ? text("{:.0f}%", 100 * *fraction) : "–"; };
  section("Errors");
  fact("Position, mean", length_text(evaluation.position_error_m, short_unit(units)));
  fact("Depth, median", percent(evaluation.depth.median));
  fact("Diameter, median", percent(evaluation.radius.median));
  if (evaluation.depth.ranges > 0) fact("Depth within its range", percent(evaluation.depth.coverage));
  if (evaluation.radius.ranges > 0) fact("Diameter within its range", percent(evaluation.radius.coverage));
  note("A missed target, or a missing estimate, counts as an error of 100%.");
}

void draw_roc(const Evaluation& evaluation) {
  constexpr float height = 190;
  constexpr double margin = 1.08, least_alarms_per_m = 1;
  Series curve{.mark = Mark::filled};
  for (const Tally& tally : evaluation.roc | std::views::reverse) {
    curve.x.push_back(tally.false_alarms_per_m);
    curve.y.push_back(100 * tally.recognition.value_or(0));
  }
  if (curve.x.empty() || !evaluation.total.recognition) return;
  const double most = std::max(least_alarms_per_m, std::ranges::max(curve.x));
  section("ROC curve: every threshold at once");
  const Chart chart =
      plot("ROC curve", height, {curve}, {"False alarms a metre", (1 - margin) * most / 2, margin * most},
           {"Found (%)", 0, 100 * margin});
  canvas().AddCircleFilled(chart.to_screen(evaluation.total.false_alarms_per_m, 100 * *evaluation.total.recognition), 5,
                           theme().warning);
}

void draw_outcomes(const LineScore& score, Units units) {
  const LengthUnit along = long_unit(units), down = short_unit(units);
  const auto cell = [&](int row, int column) -> Cell {
    const Outcome& outcome = score.outcomes[row];
    const Verdict verdict = verdict_of(outcome);
    if (column == 0) return {std::string(name_of(verdict)), {}, verdict == Verdict::found ? 0 : theme().warning};
    const std::array values{outcome.true_position_m ? outcome.true_position_m : outcome.position_m,
                            outcome.true_depth_m, outcome.depth_m};
    return {bare_length(values[column - 1], column == 1 ? along : down), values[column - 1]};
  };
  section("Target by target");
  table("Outcome",
        {{"Outcome", "", 1.4F, true},
         {"At", std::string(along.name), 0.8F},
         {"True depth", std::string(down.name), 1.2F},
         {"Estimate", std::string(down.name)}},
        static_cast<int>(score.outcomes.size()), cell);
}

class Scoring final : public Activity {
 public:
  explicit Scoring(Experiment& own) : own_(own) {}

  void draw_pictures(App& app, const ImRect& area) override {
    evaluation_ = nullptr;
    subject_.own_lines ? draw_own_line(app, area) : draw_scene(app, area);
  }

  void draw_panel(App& app) override {
    const bool was_own = subject_.own_lines;
    subject_.draw(app);
    if (was_own != subject_.own_lines) return;
    if (subject_.own_lines && !draw_truth_choice(app)) return;
    if (!subject_.own_lines) own_.draw_files_setback();
    draw_setback(candidates_);
    draw_setback(query_);
    if (candidates_.busy() && progress("Looking for targets", progress_)) candidates_.cancel();
    if (evaluation_ == nullptr) return;
    draw_tally(evaluation_->total);
    double threshold = threshold_.value_or(evaluation_->total.min_confidence);
    if (slider("Threshold", threshold, {weakest_evaluated, 0.99, text("{:.2f}", threshold), 0.01}))
      threshold_ = threshold;
    for (const std::string& warning : evaluation_->warnings) notice(Tone::warning, warning);
    for (const std::string& warning : (*candidates_.value())[showing_].findings.warnings) note(warning);
    draw_roc(*evaluation_);
    draw_errors(*evaluation_, app.project().units);
    if (!subject_.own_lines && own_.solved().empty()) {
      note(
          "The waveform fit rests on the model that drew this line, so these errors flatter it. For a harder test, "
          "solve the scene by FDTD.");
    }
    draw_outcomes(evaluation_->lines[showing_], app.project().units);
  }

 private:
  /// True once there is something to score.
  bool draw_truth_choice(const App& app) {
    const auto files = file_button("Choose a truth table (CSV)", Pick::files,
                                   {"table", truth_ ? Look::plain : Look::primary, full_width});
    if (files && !files->empty()) truth_ = files->front();
    note(truth_ ? text("{}, against {}.", truth_->path, counted(app.project().lines.size(), "line"))
                : "One row for each true target, with the columns file and position_m and, if known, depth_m and "
                  "radius_m. A line that it does not name is taken to be empty.");
    return truth_ && app.line() != nullptr;
  }

  void draw_scene(App& app, const ImRect& area) {
    const Drawn drawn = own_.draw(app, area, {.movable_targets = true, .marks_selection = false});
    const SceneFiles* files = own_.files(app);
    if (files == nullptr || !evaluate(app, {files->line}, files->truth)) return;
    showing_ = 0;
    paint_verdicts(drawn.ground, evaluation_->lines.front());
    if (drawn.picture)
      paint_verdicts(*drawn.picture, evaluation_->lines.front(), candidates_.value()->front().findings);
  }

  void draw_own_line(App& app, const ImRect& area) {
    if (app.line() == nullptr) {
      draw_no_lines(area);
      return;
    }
    std::vector<LineRef> lines;
    for (const Line& line : app.project().lines) {
      if (line.id == app.place.line_id) showing_ = lines.size();
      lines.push_back(line_ref(app.project(), line));
    }
    const Findings* findings =
        truth_ && evaluate(app, lines, *truth_) ? &(*candidates_.value())[showing_].findings : nullptr;
    radargram_.show(app.engine, lines[showing_]);
    const auto picture = radargram_.draw(area, radargram_style(app, findings));
    if (picture && findings != nullptr) paint_verdicts(*picture, evaluation_->lines[showing_], *findings);
  }

  /// True if there is an evaluation of these very lines.
  bool evaluate(App& app, const std::vector<LineRef>& lines, const FileRef& truth) {
    Detection detection = app.project().detection;
    detection.method = subject_.method;
    detection.min_confidence.reset();
    const Candidates* candidates = candidates_.update(to_wire(lines, detection), [&] {
      query_.reset();
      return find_candidates(app.engine, lines, detection, progress_);
    });
    if (candidates == nullptr) return false;
    detection.min_confidence = threshold_;
    evaluation_ = query_.update(app.engine, {*candidates, truth, detection}, {Urgency::interactive});
    return evaluation_ != nullptr;
  }

  Experiment& own_;
  Subject subject_;
  std::optional<FileRef> truth_;
  /// Empty for the one that suits what is sought.
  std::optional<double> threshold_;
  double progress_ = 0;
  Following<Candidates> candidates_;
  Query<Evaluate> query_;
  /// For this frame.
  const Evaluation* evaluation_ = nullptr;
  std::size_t showing_ = 0;
  RadargramView radargram_;
};

}  // namespace

std::unique_ptr<Activity> make_scoring(Experiment& own) { return std::make_unique<Scoring>(own); }

}  // namespace rootecho::ui::lab
