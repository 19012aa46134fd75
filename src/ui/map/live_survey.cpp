#include "ui/map/live_survey.hpp"

#include <algorithm>

#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

/// Differs whenever the project or the state of a line's analysis does.
std::string inputs_of(const App& app) {
  std::string inputs = std::to_string(app.history.revision());
  for (const Line& line : app.project().lines) {
    const Analysis::Status& status = app.analysis.status(line.id);
    inputs += status.finished ? 'f' : status.stale ? 's' : 'q';
  }
  return inputs;
}

}  // namespace

void use_analysis(SurveyState& state, const Analysis& analysis) {
  state.findings_so_far = [&analysis](const Line& line) -> Result<FindTargets::Reply> {
    const Analysis::Status& status = analysis.status(line.id);
    if (status.error) return std::unexpected(*status.error);
    return status.reply.value_or(FindTargets::Reply{});
  };
}

void LiveSurvey::update(App& app) {
  if (running_ && running_->ready()) {
    survey_ = running_->take();
    running_.reset();
    ++revision_;
  }
  if (running_) return;
  if (const std::string inputs = inputs_of(app); std::exchange(asked_, inputs) == inputs) return;
  use_analysis(state_, app.analysis);
  running_ = run_survey(app.engine, app.project(), state_);
  page::request_frame();
}

const TreeMap* LiveSurvey::map_of(const std::string& tree) const {
  const auto found = std::ranges::find(survey_.maps, tree, [](const TreeMap& map) { return map.tree.name; });
  return found == survey_.maps.end() ? nullptr : &*found;
}

}  // namespace rootecho::ui
