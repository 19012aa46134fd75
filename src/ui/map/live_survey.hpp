#pragma once

#include <optional>
#include <string>

#include "project/survey_run.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {

/// Makes a survey take the findings that the page has, instead of asking for them again.
void use_analysis(SurveyState& state, const Analysis& analysis);

/// The project's maps, which follow its edits and grow as the lines' targets come in.
class LiveSurvey {
 public:
  /// Every frame in which the maps are wanted.
  void update(App& app);

  [[nodiscard]] const Survey& survey() const { return survey_; }
  /// Null if the tree has no placed line.
  [[nodiscard]] const TreeMap* map_of(const std::string& tree) const;
  /// Changes whenever the maps do.
  [[nodiscard]] int revision() const { return revision_; }
  [[nodiscard]] bool busy() const { return running_.has_value(); }

 private:
  SurveyState state_;
  std::optional<Task<Survey>> running_;
  std::string asked_;
  Survey survey_;
  int revision_ = 0;
};

}  // namespace rootecho::ui
