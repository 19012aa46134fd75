#include <algorithm>

#include "project/cassava_trial.hpp"
#include "radargram/text.hpp"
#include "ui/cassava/opening.hpp"
#include "ui/cassava/panels.hpp"
#include "ui/cassava/strip_view.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/query.hpp"
#include "ui/kit/table.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

enum class Tab { plant, ranking, harvest, model };

void draw_open_buttons(App& app, Look look) {
  if (auto files = file_button("Open a folder of scans", Pick::folder, {"folder-open", look, full_width}))
    open_scans(app, std::move(*files));
  if (auto files = file_button("Open a zip or table", Pick::files, {"file-plus", Look::plain, full_width}))
    open_scans(app, std::move(*files));
}

void draw_first_screen(App& app) {
  constexpr float column_width = 420;
  const ImRect page = available();
  const Panel panel("start", inset(page, std::max(0.0F, (page.GetWidth() - column_width) / 2), 0));
  empty_state("sprout", "Cassava root volume",
              "Open depth slices named like row1_L_001.png, with a plant table if you have one, to size each plant and "
              "rank genotypes.");
  draw_open_buttons(app, Look::primary);
  if (button("Try a simulated trial", {"flask-conical", Look::plain, full_width})) open_cassava_sample(app);
}

void draw_scan_list(App& app, CassavaSession& session) {
  draw_open_buttons(app, Look::plain);
  const std::vector<CassavaScan>& scans = app.project().cassava.scans;
  section(counted(scans.size(), "scan"));
  rows_in_sight(scans.size(), list_item_height, [&](int index) {
    const std::string& name = scans[index].name;
    const Result<MeasuredScan>* outcome = session.assessment.outcome(name);
    const MeasuredScan* measured = session.assessment.measured(name);
    const bool doubtful = outcome && (!measured || !measured->unfamiliar.empty() || !measured->warnings.empty());
    std::string detail = outcome ? "Not measured" : "Measuring…";
    if (measured)
      detail = measured->plants.front().genotype.empty() ? "Genotype unknown" : measured->plants.front().genotype;
    if (list_item(name,
                  {.detail = detail, .icon = doubtful ? "triangle-alert" : "sprout", .selected = name == session.scan}))
      session.scan = name;
  });
}

void draw_notices(const App& app, CassavaSession& session) {
  Assessment& assessment = session.assessment;
  const double scans = app.project().cassava.scans.size();
  // One scan is done too soon for a bar, which would only make the page jump.
  if (const int left = assessment.unfinished_scans(); left > 1 && progress("Measuring scans", 1 - left / scans))
    assessment.cancel();
  if (const Result<MeasuredScan>* outcome = assessment.outcome(session.scan); outcome && !*outcome) {
    notice(Tone::error, sentence(outcome->error().cause));
    if (button("Measure again", {"refresh-cw"})) assessment.retry();
  }
  const MeasuredScan* measured = assessment.measured(session.scan);
  if (!measured) return;
  if (session.showing_scan(app)->sample) {
    notice(Tone::info,
           "Simulated, and unlike the training data: it shows the tools, not their accuracy. Its estimates need the "
           "recalibration under Harvest.");
  } else if (!measured->unfamiliar.empty()) {
    notice(Tone::warning, sentence(measured->unfamiliar) + " The ranges may not hold; check them against a harvest.");
  }
  for (const std::string& warning : measured->warnings) notice(Tone::warning, sentence(warning));
}

void draw_plant_table(CassavaSession& session) {
  const TrialReport* report = session.assessment.report();
  if (!report) return;
  std::vector<const PlantEstimate*> plants;
  int selected = -1;
  for (int number = 1; number <= plants_per_scan; ++number) {
    const PlantEstimate* estimate = session.estimate_of(number);
    if (estimate && number == session.plant) selected = plants.size();
    if (estimate) plants.push_back(estimate);
  }
  const auto cell = [&](int row, int column) -> Cell {
    const PlantEstimate& plant = *plants[row];
    const std::optional<double> volume = plant.volume.transform([](const Volume& known) { return known.value; });
    const std::array<Cell, 4> cells{{{text("{}", plant.number), plant.number},
                                     {volume_text(volume), volume},
                                     {plant.volume ? volume_range_text(*plant.volume) : plant.note, volume},
                                     {volume_text(plant.harvested), plant.harvested}}};
    return cells[column];
  };
  const std::vector<Column> columns{{"Plant", "", 0.6F, true}, {"Volume"}, {"90% range", "", 1.4F}, {"Harvested"}};
  if (const auto tapped = table("Plant", columns, plants.size(), cell, {selected}))
    session.plant = plants[*tapped]->number;
  note("The radar adds little to the genotype, and hardly tells neighbours apart: compare means of many plants.");

  const auto unmatched = std::ranges::count(report->plants, "no such scan", &PlantEstimate::note);
  if (unmatched > 0)
    notice(Tone::warning, text("The scans of {} of the plant table are not open.", counted(unmatched, "row")));
}

/// Slices are PNG files whose names end in _L_ or _R_ and a number.
bool looks_like_slice(const FileRef& file) {
  const std::string stem = "_" + lower_case(without_extension(file_name(file.path)));
  const std::string_view before_number = std::string_view(stem).substr(0, stem.find_last_not_of("0123456789") + 1);
  return extension_of(file.path) == "png" && (before_number.ends_with("_l_") || before_number.ends_with("_r_"));
}

class CassavaView final : public View {
 public:
  void update(App& app) override {
    session_.assessment.update(app);
    const std::vector<CassavaScan>& scans = app.project().cassava.scans;
    if (!scans.empty() && !session_.showing_scan(app)) session_.scan = scans.front().name;
    if (session_.assessment.settled() && std::exchange(visited_scan_, session_.scan) != session_.scan)
      select_a_listed_plant();
  }

  /// Elsewhere than in this workspace, a few such pictures are more likely to be radargrams than a stack.
  void take_files(App& app, std::vector<FileRef>& files) override {
    constexpr int fewest_slices_elsewhere = 16;
    const auto slices = std::ranges::count_if(files, looks_like_slice);
    if (app.place.workspace != "Cassava" && slices < fewest_slices_elsewhere) return;
    const auto others = std::ranges::stable_partition(
        files, [](const FileRef& file) { return !looks_like_slice(file) && !is_table(file.path); });
    if (others.empty()) return;
    open_scans(app, {others.begin(), others.end()});
    files.erase(others.begin(), others.end());
  }

  void draw(App& app) override {
    if (!session_.showing_scan(app)) return draw_first_screen(app);
    const Workspace layout = split_workspace(app, "scans", "results");
    if (layout.left) {
      const Panel panel("scans", *layout.left);
      draw_scan_list(app, session_);
    }
    if (layout.side) {
      const Panel panel("results", *layout.side);
      draw_results(app);
    }
    if (layout.centre.GetWidth() <= 0) return;
    {
      const Panel panel("tools", layout.tools, toolbar());
      draw_tools();
    }
    const Panel panel("scan", layout.centre);
    draw_notices(app, session_);
    const float height = std::clamp(layout.centre.GetHeight() * 0.3F, 140.0F, 260.0F);
    for (StripView& strip : strips_) strip.draw(app, session_, height);
    draw_plant_table(session_);
  }

 private:
  void select_a_listed_plant() {
    for (int number = 1; number <= plants_per_scan && !session_.estimate_of(session_.plant); ++number) {
      if (session_.estimate_of(number)) session_.plant = number;
    }
  }

  void draw_tools() {
    const ButtonStyle download{
        .icon = "download", .enabled = session_.assessment.settled(), .icon_only = available().GetWidth() < 480};
    if (button("Download plants", download)) download_plants(*session_.assessment.report());
    std::optional<SliceRange> held;
    for (const StripView& strip : strips_) {
      if (!strip.stack()) continue;
      const SliceRange own = strip.stack()->slices, so_far = held.value_or(own);
      held = {std::min(own.first, so_far.first), std::max(own.last, so_far.last)};
    }
    if (!held) return;
    double slice = std::clamp(session_.slice, held->first, held->last);
    same_line();
    slider("Slice", slice, {1.0 * held->first, 1.0 * held->last, text("{} of {}", slice, held->last), 1});
    session_.slice = std::lround(slice);
  }

  void draw_results(App& app) {
    segmented("Results", tab_, {"Plant", "Ranking", "Harvest", "Model"});
    const DescribeModels::Reply* models = models_.update(app.engine, {}, {Urgency::interactive});
    if (tab_ == Tab::plant && models) draw_plant_panel(app, session_, *models);
    if (tab_ == Tab::ranking) draw_ranking_panel(app, session_);
    if (tab_ == Tab::harvest) draw_harvest_panel(app, session_);
    if (tab_ == Tab::model && models) draw_model_panel(app, *models);
  }

  CassavaSession& session_ = cassava_session();
  std::array<StripView, 2> strips_{StripView(Side::left), StripView(Side::right)};
  Query<DescribeModels> models_;
  std::string visited_scan_;
  Tab tab_ = Tab::plant;
};

class CassavaExports final : public View {
 public:
  void draw(App& /*app*/) override {
    const Assessment& assessment = cassava_session().assessment;
    const TrialReport* report = assessment.report();
    if (!report) return;
    if (menu_item("Cassava plants (CSV)", "sprout", assessment.settled())) download_plants(*report);
    if (menu_item("Genotype ranking (CSV)", "trophy", assessment.settled() && !report->ranking.empty()))
      download_ranking(*report);
  }
};

const Registered<ViewEntry> workspace{{Slot::workspace, "Cassava", "sprout", 50, make_view<CassavaView>}};
const Registered<ViewEntry> exports{{Slot::export_menu, "Cassava", "sprout", 50, make_view<CassavaExports>}};
const Registered<Sample> sample{
    {"Cassava trial", "Six simulated rows of three genotypes", "sprout", 50, open_cassava_sample}};

}  // namespace
}  // namespace rootecho::ui
