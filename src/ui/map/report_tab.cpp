// The report's details, and the survey's downloads.
#include <algorithm>

#include "project/requests/survey.hpp"
#include "project/study_files.hpp"
#include "project/study_run.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/map/editor.hpp"
#include "ui/map/live_survey.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

constexpr std::string_view archive_name = "survey.zip";

/// From finished findings only, so that the files are those that the command line writes. A map is of one tree.
Job download(App& app, std::string name, std::optional<std::string> tree) {
  SurveyState state;
  const auto finished = [&](const Line& line) { return app.analysis.status(line.id).finished; };
  if (std::ranges::all_of(app.project().lines, finished)) use_analysis(state, app.analysis);
  Project project = app.project();
  if (tree) std::erase_if(project.lines, [&](const Line& line) { return line.tree != *tree; });
  Survey survey = co_await run_survey(app.engine, project, state);
  if (survey.maps.empty()) co_return failure(ErrorKind::missing_file, "no line is placed yet; do that on the Map.");
  Result<std::vector<OutputFile>> files;
  if (name == archive_name) {
    Inspections inspections;
    Result<StudyResults> results = co_await run_study(app.engine, project, survey, &inspections);
    if (!results) co_return failure(results);
    files = co_await all_files(app.engine, project, std::move(survey), std::move(*results));
    co_return files.transform([&](const std::vector<OutputFile>& all) { page::download_archive(name, all); });
  }
  if (tree) {
    files = co_await ask(app.engine, WriteMaps{survey.maps.front(), project.units});
  } else {
    files = co_await ask(app.engine, WriteReport{survey.maps, survey.refused, project.site.report, project.units});
  }
  if (files) files = co_await stamped(app.engine, project, std::move(*files));
  if (!files) co_return failure(files);
  const auto file = std::ranges::find(*files, name, &OutputFile::name);
  if (file == files->end())
    co_return failure(ErrorKind::bad_setting, text("the survey now gives no {}; look at the map again.", name));
  page::download(name, file->bytes);
  co_return Result<void>();
}

void start_download(App& app, std::string_view name, std::optional<std::string> tree = {}) {
  app.run("Writing " + std::string(name), download(app, std::string(name), std::move(tree)));
}

std::string dxf_label(const App& app) { return text("Drawing in {} (DXF)", long_unit(app.project().units).many); }

Job add_logo(App& app, FileRef file) {
  const Result<Picture> picture = co_await ask(app.engine, ReadPicture{file});
  if (!picture) co_return failure(picture);
  app.edit([&](Project& project) { project.site.report.logo = file; });
  co_return Result<void>();
}

void draw_details(App& app) {
  ReportDetails details = app.project().site.report;
  bool changed = text_field("Title", details.title, {.placeholder = app.wording().survey});
  changed |= text_field("Client", details.client);
  changed |= text_field("Site address", details.address);
  changed |= text_field("Surveyor", details.surveyor);
  changed |= text_field("Date", details.date);
  changed |= text_field("Remarks and advice", details.remarks, {.lines = 4});
  if (!details.logo) {
    const auto files = file_button("Add a logo", Pick::files, {"image", Look::plain, full_width});
    if (files && !files->empty()) app.run("Reading the logo", add_logo(app, files->front()));
  } else if (button(text("Remove the logo, {}", file_name(details.logo->path)), {"trash-2", Look::plain, full_width})) {
    details.logo.reset();
    changed = true;
  }
  if (changed) app.edit([&](Project& project) { project.site.report = details; }, "report");
}

void draw_single_files(MapEditor& editor) {
  App& app = editor.app;
  const auto offer = [&](std::string_view label, std::string_view name, bool of_one_tree) {
    if (!button(label, {of_one_tree ? "map" : "table", Look::menu})) return;
    start_download(app, name, of_one_tree ? std::optional(editor.tree.name) : std::nullopt);
  };
  offer(dxf_label(app), "map.dxf", true);
  if (editor.map->tree.georeference) offer("Map (GeoJSON)", "map.geojson", true);
  if (has_bars(*editor.map)) offer("Spacing and cover (CSV)", "bars.csv", false);
  offer("Placed targets (CSV)", "targets.csv", false);
  offer("Paths (CSV)", "roots.csv", false);
  if (!editor.map->tree.georeference) note("For GeoJSON, give the map coordinates under Site.");
}

class SurveyExports final : public View {
 public:
  void draw(App& app) override {
    const bool placed =
        std::ranges::any_of(app.project().lines, [](const Line& line) { return !line.placements.empty(); });
    if (menu_item("Survey report (HTML)", "file-text", placed)) start_download(app, "report.html");
    if (menu_item(dxf_label(app), "ruler", placed && app.line() != nullptr))
      start_download(app, "map.dxf", app.line()->tree);
    if (menu_item("Survey maps and tables (ZIP)", "map", placed)) start_download(app, archive_name);
    if (!placed && app.line() != nullptr) note("For these three, first place the lines on the Map.");
  }
};

const Registered<ViewEntry> entry{{Slot::export_menu, "Survey", "map", 20, make_view<SurveyExports>}};

}  // namespace

void draw_report_tab(MapEditor& editor) {
  App& app = editor.app;
  if (editor.map == nullptr) return empty_state("map-pin", "Nothing is placed", "Place the lines under Layout.");
  if (button("Download the report", {"file-text", Look::primary, full_width})) start_download(app, "report.html");
  if (button("Download everything", {"download", Look::plain, full_width})) start_download(app, archive_name);
  if (fold("Single files", editor.sought() == Sought::rebar)) draw_single_files(editor);
  section("On the first page");
  draw_details(app);
}

}  // namespace rootecho::ui
