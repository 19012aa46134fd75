// The Study workspace: all trees as a table or a chart, with tabs on the right.
#include <algorithm>

#include "project/requests/tree_simulation.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/map/live_survey.hpp"
#include "ui/platform/page.hpp"
#include "ui/shell/opening.hpp"
#include "ui/shell/workspace.hpp"
#include "ui/study/panels.hpp"

namespace rootecho::ui {
namespace {

enum class Tab { tree, set_up, biomass, files };
enum class Shown { trees, depth, distance, bearing };

Job open_trees(App& app, std::vector<FileRef> files) {
  const std::vector<int> ids = co_await add_lines(app, std::move(files));
  if (ids.empty()) co_return Result<void>();
  app.edit(name_trees_by_folder);
  app.select(ids.front());
  co_return Result<void>();
}

Job open_sample_study(App& app) {
  constexpr int trees = 6, rings = 3, few_roots = 5, many_roots = 10;
  std::vector<OutputFile> files;
  Study own{.columns = {"treatment"}};
  for (int seed = 1; seed <= trees; ++seed) {
    const bool watered = seed % 2 == 0;
    auto made =
        co_await ask(app.engine, SimulateTree{{seed, SurveyPattern::rings, rings, watered ? many_roots : few_roots}});
    if (!made) co_return failure(made);
    const std::string tree = text("oak {}", seed);
    for (OutputFile& file : *made) {
      if (extension_of(file.name) == "dzt") files.push_back({text("{}/{}", tree, file.name), std::move(file.bytes)});
    }
    own.records.push_back({tree, {watered ? "watered" : "dry"}});
  }
  auto stored = co_await page::store(files);
  if (!stored) co_return failure(stored);
  const std::vector<int> ids = co_await add_lines(app, std::move(*stored));
  app.edit([&](Project& project) {
    for (int index = 0; index < std::ssize(ids); ++index) {
      Line& line = *find_line(project, ids[index]);
      line.tree = folder_of(line.files.main.path);
      line.placements = {nth_placement(RingPattern{}, index % rings)};
    }
    std::ignore = add_own_columns(project, own);
  });
  if (!ids.empty()) app.select(ids.front());
  app.place.workspace = "Study";
  co_return Result<void>();
}

void start_sample_study(App& app) { app.run("Simulating six trees", open_sample_study(app)); }

void draw_nothing_open(App& app) {
  const Panel panel("empty", available());
  empty_state("chart-bar", "No trees yet", "Open a folder that holds one folder of radar files for each tree.");
  if (auto files = file_button("Open a folder", Pick::folder, {"folder-open", Look::primary, full_width})) {
    app.open(std::move(*files));
  }
  if (button("Try six simulated trees", {"tree-deciduous", Look::quiet, full_width})) start_sample_study(app);
}

/// The study's results, which follow the project and grow as the lines' targets come in.
class LiveStudy {
 public:
  void update(App& app) {
    if (running_ && running_->ready()) collect(app);
    const bool found_all = app.analysis.unfinished_lines() == 0;
    const bool edited = std::exchange(project_revision_, app.history.revision()) != app.history.revision();
    if (edited || found_all || app.analysis.stopped()) rest_until_s_ = 0;
    if (!found_all) complete_ = false;
    if (!survey_.busy() && !found_all && (running_ || ImGui::GetTime() < rest_until_s_)) return;
    if (!survey_.busy() && !running_) started_s_ = ImGui::GetTime();
    survey_.update(app);
    const bool settled = found_all && !survey_.busy();
    const std::pair wanted(survey_.revision(), settled);
    complete_ = settled && !running_ && asked_ == wanted;
    if (running_ || asked_ == wanted || (found_all && survey_.busy())) return;
    asked_ = wanted;
    running_ = run_study(app.engine, app.project(), survey_.survey(), settled ? &inspections_ : nullptr);
    page::request_frame();
  }
  [[nodiscard]] const StudyResults& results() const { return results_; }
  /// They are those that the command line would give.
  [[nodiscard]] bool complete() const { return complete_; }

 private:
  void collect(App& app) {
    Result<StudyResults> results = running_->take();
    running_.reset();
    if (!results) app.tell(results.error());
    results_ = std::move(results).value_or(StudyResults{});
    // While targets come in, following them may take only a small share of the time.
    constexpr double rest_over_work = 10;
    rest_until_s_ = ImGui::GetTime() + rest_over_work * (ImGui::GetTime() - started_s_);
  }

  LiveSurvey survey_;
  Inspections inspections_;
  std::optional<Task<Result<StudyResults>>> running_;
  std::optional<std::pair<int, bool>> asked_;
  StudyResults results_;
  bool complete_ = false;
  std::uint64_t project_revision_ = 0;
  double started_s_ = 0;
  double rest_until_s_ = 0;
};

/// Works out the time left from the pace since the count of unfinished lines last rose.
class Pace {
 public:
  [[nodiscard]] std::optional<double> seconds_left(int unfinished) {
    constexpr int fewest_done = 2;
    if (unfinished >= at_start_ || unfinished > last_) {
      at_start_ = unfinished;
      started_s_ = ImGui::GetTime();
    }
    last_ = unfinished;
    const int done = at_start_ - unfinished;
    if (done < fewest_done) return std::nullopt;
    return (ImGui::GetTime() - started_s_) / done * unfinished;
  }

 private:
  int at_start_ = 0;
  int last_ = 0;
  double started_s_ = 0;
};

class StudyWorkspace final : public View {
 public:
  void take_files(App& app, std::vector<FileRef>& files) override {
    const auto is_layout = [](const FileRef& file) { return is_layout_path(file.path); };
    if (app.place.workspace != "Study" || std::ranges::any_of(files, is_layout)) return;
    app.run("Opening files", open_trees(app, std::exchange(files, {})));
    tab_ = Tab::set_up;
  }

  void draw(App& app) override {
    if (app.project().lines.empty()) return draw_nothing_open(app);
    live_.update(app);
    if (column_ > std::ssize(app.project().study.columns)) column_ = 0;
    const Workspace layout = split_workspace(app, "", "panel");
    if (layout.side) draw_tabs(app, *layout.side);
    const std::optional<Chart> chart = shown_chart(app);
    draw_tools(app, layout.tools, chart);
    ImRect centre = layout.centre;
    draw_progress(app, centre);
    if (shown_ != Shown::trees) draw_grouping(app, centre);
    if (chart && shown_ == Shown::trees) {
      chart_.draw(app, *chart, cut_bottom(centre, std::floor(centre.GetHeight() / 2)));
    } else if (chart) {
      return chart_.draw(app, *chart, centre);
    }
    draw_trees(app, centre);
  }

 private:
  [[nodiscard]] int selected() const {
    const std::vector<TreeSummary>& trees = live_.results().trees;
    const auto found = std::ranges::find(trees, tree_, &TreeSummary::name);
    return found == trees.end() ? 0 : static_cast<int>(found - trees.begin());
  }

  /// Under the table of trees, the calibration shows while its tab does.
  [[nodiscard]] std::optional<Chart> shown_chart(const App& app) const {
    const StudyResults& results = live_.results();
    if (shown_ == Shown::trees) {
      if (tab_ != Tab::biomass || !results.biomass.applied) return std::nullopt;
      return calibration_chart(results.biomass.calibrations[*results.biomass.applied]);
    }
    const Division by = shown_ == Shown::depth     ? Division::depth
                        : shown_ == Shown::bearing ? Division::sector
                                                   : Division::ring;
    return comparison(results, app.project().study, by, column_ > 0 ? std::optional(column_ - 1) : std::nullopt);
  }

  void draw_tabs(App& app, ImRect area) {
    const std::vector<std::string> names{"Tree", "Set up", "Biomass", "Files"};
    {
      const Panel bar("study tabs", cut_top(area, bar_height), toolbar());
      segmented("Study tabs", tab_, names);
    }
    const Panel body(names[std::to_underlying(tab_)], area, {0, {padding, gap}});
    const StudyResults& results = live_.results();
    if (tab_ == Tab::tree && !results.trees.empty()) tree_tab_.draw(app, results.trees[selected()]);
    if (tab_ == Tab::set_up) set_up_tab_.draw(app);
    if (tab_ == Tab::biomass) draw_biomass_tab(app, results.biomass);
    if (tab_ == Tab::files) draw_files_tab(app, results, live_.complete());
  }

  void draw_tools(App& app, const ImRect& area, const std::optional<Chart>& chart) {
    constexpr float views_width = 360;
    static constexpr std::array stems{"calibration", "density-by-depth", "density-by-distance", "density-by-bearing"};
    const Panel panel("study tools", area, {0, {gap, toolbar().margin.y}, false});
    ImRect room = available();
    const std::vector<std::string> views{"Trees", "Depth", "Distance", "Bearing"};
    const float width = room.GetWidth() - touch_size - gap;
    width >= views_width ? segmented("Study view", shown_, views, views_width) : choice("View", shown_, views, width);
    place_at(cut_right(room, touch_size).Min);
    const bool ready = chart && live_.complete();
    if (const Popover menu{"Save this plot", icon_button("Save this plot", "download", false, ready)}) {
      for (const bool png : {false, true}) {
        if (!menu_item(png ? "PNG" : "SVG", "image", ready)) continue;
        app.run("Drawing the plot", save_chart(app, {*chart, stems[std::to_underlying(shown_)], png}));
      }
    }
  }

  void draw_progress(App& app, ImRect& centre) {
    const int lines = static_cast<int>(app.project().lines.size()), unfinished = app.analysis.unfinished_lines();
    const std::optional<double> left_s = pace_.seconds_left(unfinished);
    if (unfinished == 0) return;
    const Panel panel("study progress", cut_bottom(centre, bar_height), toolbar());
    if (app.analysis.stopped()) {
      if (button(text("Read the other {}", counted(unfinished, "line")), {"play"})) app.analysis.resume();
      return;
    }
    const std::string left = left_s ? text(", about {} left", duration_label(*left_s)) : "";
    if (progress(text("{} of {} lines done{}", lines - unfinished, lines, left), 1 - 1.0 * unfinished / lines)) {
      app.analysis.stop();
    }
  }

  void draw_grouping(const App& app, ImRect& centre) {
    constexpr float widest = 360;
    std::vector<std::string> options = app.project().study.columns;
    if (options.empty()) return;
    options.insert(options.begin(), "each tree");
    const Panel panel("study grouping", cut_top(centre, bar_height), toolbar());
    choice("Compare by", column_, options, std::min(widest, available().GetWidth()));
  }

  void draw_trees(const App& app, const ImRect& area) {
    const Panel panel("study trees", area, {0, {gap, 0}, false});
    if (const auto tapped = draw_overview(app, live_.results(), selected(), area.GetHeight())) {
      tree_ = live_.results().trees[*tapped].name;
      tab_ = Tab::tree;
    }
  }

  LiveStudy live_;
  Pace pace_;
  Tab tab_ = Tab::tree;
  Shown shown_ = Shown::trees;
  /// 0 compares trees; the study's columns count from 1.
  int column_ = 0;
  std::string tree_;
  TreeTab tree_tab_;
  SetUpTab set_up_tab_;
  ChartView chart_;
};

const Registered<ViewEntry> entry{{Slot::workspace, "Study", "chart-bar", 30, make_view<StudyWorkspace>}};
const Registered<Sample> sample{
    {"A study of trees", "Six simulated trees, compared by treatment", "chart-bar", 30, start_sample_study}};

}  // namespace
}  // namespace rootecho::ui
