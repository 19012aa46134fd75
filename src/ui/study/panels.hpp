#pragma once

#include <optional>
#include <string>

#include "project/requests/study.hpp"
#include "project/study_files.hpp"
#include "project/study_run.hpp"
#include "ui/kit/query.hpp"
#include "ui/shell/app.hpp"

/// The parts of the Study workspace.
namespace rootecho::ui {

/// The lines of a tree whose targets are still being found.
[[nodiscard]] int unfinished_lines(const App& app, const std::string& tree);

/// The table of all trees. Returns the one that was tapped.
std::optional<int> draw_overview(const App& app, const StudyResults& results, int selected, float height);

/// One tree's figures, concerns, own columns and recipe.
class TreeTab {
 public:
  void draw(App& app, const TreeSummary& tree);

 private:
  void draw_recipe(App& app, const std::string& tree);

  std::optional<std::string> recipe_of_;
  std::string recipe_;
};

/// Trees from folders, one pattern of rings for all, and the user's columns.
class SetUpTab {
 public:
  void draw(App& app);

 private:
  void draw_rings(App& app);
  void draw_columns(App& app);

  RingPattern rings_;
  int channel_ = 0;
  std::string new_column_;
};

void draw_biomass_tab(App& app, const Biomass& biomass);

/// Nothing can be downloaded until the results are `complete`.
void draw_files_tab(App& app, const StudyResults& results, bool complete);

/// A chart as the engine draws it for SVG and PNG, so that the page and the files agree.
class ChartView {
 public:
  void draw(App& app, const Chart& chart, const ImRect& area);

 private:
  Query<DrawChart> shapes_;
};

Job save_chart(App& app, WriteChart request);

}  // namespace rootecho::ui
