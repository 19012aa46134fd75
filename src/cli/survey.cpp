#include "project/requests/survey.hpp"

#include <algorithm>
#include <set>

#include "cli/inputs.hpp"
#include "cli/journal.hpp"
#include "cli/projects.hpp"
#include "project/names.hpp"
#include "project/pending.hpp"
#include "project/requests/files.hpp"
#include "project/requests/study.hpp"
#include "project/study_files.hpp"
#include "project/study_run.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

std::string input;
std::string output;
std::string origin;
std::string trench;
std::string title;
std::string units;
std::string rings;
std::string columns;
std::string weights;
int channel = -1;
bool no_register = false;
bool fresh = false;

/// The path of a row's file. Instruments and spreadsheets disagree about capitals, so these may differ.
std::optional<std::string> path_on_disk(Console& console, const std::string& path) {
  if (console.file_at(path)) return path;
  for (const FileRef& file : console.files_in(path.substr(0, path.size() - file_name(path).size()))) {
    if (lower_case(file.path) == lower_case(path)) return file.path;
  }
  return std::nullopt;
}

Task<Result<Project>> project_of_layout(Console& console, std::string path, Overrides overrides) {
  const Result<FileRef> file = one_file(console, path);
  if (!file) co_return failure(file);
  const Result<Layout> layout = co_await ask(console.engine(), ReadLayout{*file}, {Urgency::interactive});
  if (!layout) co_return failure(layout, path);
  std::vector<std::string> paths;
  std::set<int> channels;
  for (const LayoutRow& row : layout->rows) {
    if (const auto found = path_on_disk(console, path_of(*layout, row))) paths.push_back(*found);
    channels.insert(row.channel);
  }
  Project project{.settings = overrides.settings, .detection = overrides.detection};
  for (const FileGroup& files : co_await radar_files(console, paths)) {
    for (const int each : channels) add_line(project, files, each);
  }
  for (const Error& error : apply_layout(project, *layout, PathMatch::whole)) console.refuse(error);
  std::erase_if(project.lines, [](const Line& line) { return line.placements.empty(); });
  co_return project;
}

Result<std::vector<double>> numbers_of(std::string_view option, std::string_view words, std::size_t count) {
  std::vector<double> numbers;
  const std::vector<std::string_view> pieces = split(words, ',');
  for (const std::string_view piece : pieces) {
    if (const auto number = parse_number(piece)) numbers.push_back(*number);
  }
  if (words.empty() || (pieces.size() == count && numbers.size() == count)) return numbers;
  return failure(ErrorKind::bad_setting, text("{} takes {} numbers with commas between them.", option, count));
}

/// A table that names no tree is about the one in its own folder.
Task<Result<void>> apply_layout_in_folder(Console& console, Project& project, FileRef file) {
  Result<Layout> layout = co_await ask(console.engine(), ReadLayout{file}, {Urgency::interactive});
  if (!layout) co_return failure(layout, file.path);
  const auto beside = std::ranges::find(project.lines, folder_of(file.path),
                                        [](const Line& line) { return folder_of(line.files.main.path); });
  for (LayoutRow& row : layout->rows) {
    if (row.tree.empty() && beside != project.lines.end()) row.tree = beside->tree;
  }
  for (const Error& error : apply_layout(project, *layout, PathMatch::whole)) console.refuse(error);
  co_return Result<void>();
}

/// Each folder in it is a tree. Layout tables place the lines that they name, and --rings the others.
Task<Result<Project>> project_of_folder(Console& console, std::string path, Overrides overrides) {
  const auto pattern = numbers_of("--rings", rings, 2);
  if (!pattern) co_return failure(pattern);
  const auto files = co_await console.files_at(path);
  if (!files) co_return failure(files);
  const auto grouped = co_await ask(console.engine(), GroupFiles{*files}, {Urgency::interactive});
  if (!grouped) co_return failure(grouped, path);
  Project project{.settings = overrides.settings, .detection = overrides.detection};
  for (const FileGroup& group : grouped->groups) {
    // A file that cannot be read keeps its ring, and is named with its tree.
    const auto info = co_await ask(console.engine(), DescribeFile{group, project.settings}, {Urgency::interactive});
    for (int each = 0; each < (info ? std::ssize(info->channels) : 1); ++each) add_line(project, group, each);
  }
  name_trees_by_folder(project);
  for (const FileRef& file : *files) {
    if (!is_layout_path(file.path)) continue;
    if (const auto applied = co_await apply_layout_in_folder(console, project, file); !applied) {
      co_return failure(applied);
    }
  }
  const std::size_t channels = project.lines.size();
  keep_channel(project, std::max(0, channel));
  if (channel < 0 && project.lines.size() < channels) {
    console.tell(
        "rootecho: warning: some files have several channels. The first is used, unless a layout table or "
        "--channel names another.");
  }
  if (!pattern->empty()) {
    const auto placed = place_rings(project, {.first_radius_m = (*pattern)[0], .spacing_m = (*pattern)[1]});
    if (!placed) co_return failure(placed);
  }
  for (const Line& line : project.lines) {
    if (!line.placements.empty()) continue;
    console.refuse(
        {ErrorKind::missing_file, "no layout table places it; add one, or give --rings.", line.files.main.path});
  }
  co_return project;
}

Task<Result<Project>> project_of(Console& console, const std::string& path, const Overrides& overrides) {
  const bool is_folder = !is_project_path(path) && (extension_of(path) == "zip" || !console.file_at(path));
  if (!is_folder && (!rings.empty() || channel >= 0)) {
    co_return failure(ErrorKind::bad_setting, "--rings and --channel go with a folder of trees.");
  }
  const auto open = is_folder ? project_of_folder : is_project_path(path) ? open_project : project_of_layout;
  co_return co_await open(console, path, overrides);
}

template <class Request>
Task<Result<typename Request::Reply>> read_table(Console& console, std::string path) {
  const Result<FileRef> file = one_file(console, path);
  if (!file) co_return failure(file);
  auto reply = co_await ask(console.engine(), Request{*file}, {Urgency::interactive});
  if (!reply) co_return failure(reply, path);
  co_return reply;
}

Task<Result<void>> add_own_tables(Console& console, Project& project) {
  if (!columns.empty()) {
    const Result<Study> added = co_await read_table<ReadTreeColumns>(console, columns);
    if (!added) co_return failure(added);
    for (const std::string& tree : add_own_columns(project, *added)) {
      console.tell(text("rootecho: {}: warning: no tree is called '{}'.", columns, tree));
    }
  }
  if (!weights.empty()) {
    auto weighings = co_await read_table<ReadWeighings>(console, weights);
    if (!weighings) co_return failure(weighings);
    project.study.weighings = std::move(*weighings);
  }
  co_return Result<void>();
}

Result<void> apply_options(Project& project) {
  const auto known = numbers_of("--origin", origin, 3), dig = numbers_of("--trench", trench, 5);
  if (!known || !dig) return failure(known ? dig : known);
  for (const std::string& name : tree_names(project)) {
    Tree& tree = edit_tree(project, name);
    if (const auto& at = *known; !at.empty()) tree.georeference = {{}, at[0], at[1], at[2]};
    if (const auto& at = *dig; !at.empty()) tree.trench = {{at[0], at[1]}, {at[2], at[3]}, at[4]};
    if (const auto possible = check(tree); !possible) return possible;
  }
  if (no_register) project.site.register_lines = false;
  if (!units.empty()) project.units = named<Units>(units);
  if (!title.empty()) project.site.report.title = title;
  return {};
}

void tell_problems(Console& console, const Survey& survey) {
  for (const Error& error : survey.refused) console.refuse(error);
  for (const TreeMap& map : survey.maps) {
    for (const MapWarning& warning : map.warnings) {
      if (warning.unplaced) {
        console.refuse({ErrorKind::unreadable, warning.words, warning.file});
      } else {
        console.tell(text("rootecho: {}: warning: {}", warning.file, warning.words));
      }
    }
  }
}

void tell_biomass(Console& console, const Biomass& biomass) {
  for (const std::string& remark : biomass.remarks) console.tell("rootecho: warning: " + remark);
  if (!biomass.applied) console.tell("rootecho: warning: no kilograms: " + biomass.reason);
}

Task<Result<void>> survey(Console& console, const Overrides& overrides) {
  Result<Project> project = co_await project_of(console, input, overrides);
  if (!project) co_return failure(project);
  if (const auto applied = apply_options(*project); !applied) co_return applied;
  if (const auto added = co_await add_own_tables(console, *project); !added) co_return added;
  const int lines = std::ranges::count_if(project->lines, [](const Line& line) { return !line.placements.empty(); });
  Journal journal(console, output + "/.progress", lines, fresh);
  SurveyState state{.find = std::bind_front(&Journal::find, &journal)};
  Survey found = co_await run_survey(console.engine(), *project, state);
  if (journal.lines_recalled() > 0) {
    console.tell(text("rootecho: {} of {} lines were taken from an earlier run.", journal.lines_recalled(), lines));
  }
  tell_problems(console, found);
  if (found.maps.empty()) co_return failure(ErrorKind::missing_file, "it places no line that could be read.", input);
  Inspections inspections;
  Result<StudyResults> results = co_await run_study(console.engine(), *project, found, &inspections);
  if (!results) co_return failure(results);
  if (!project->study.weighings.empty()) tell_biomass(console, results->biomass);
  const auto files = co_await all_files(console.engine(), *project, std::move(found), std::move(*results));
  co_return files.and_then([&](const std::vector<OutputFile>& all) { return write_files(console, output, all); });
}

const Registered<Command> command{{
    .name = "survey",
    .summary = "Link the targets of placed lines into roots, and write tables, maps and a report",
    .arguments =
        {{"LAYOUT", &input, "A layout table (CSV), a project, or a folder with a folder for each tree", true},
         {"-o,--output", &output, "The folder to write to", true},
         {"--origin", &origin, "LATITUDE,LONGITUDE,BEARING of the point 0,0 and the y axis, for GeoJSON"},
         {"--trench", &trench, "X0,Y0,X1,Y1,DEPTH of a planned trench, in metres"},
         {"--title", &title, "The report's title"},
         {"--units", &units, "Of the maps, the DXF, bars.csv and the report", false, {"metric", "imperial", "inches"}},
         {"--rings", &rings, "FIRST,SPACING in metres: closed rings, anticlockwise from north, for a folder"},
         {"--channel", &channel, "The channel that --rings places, counted from 0; the first unless given"},
         {"--columns", &columns, "A CSV of your own columns, with a row for each tree"},
         {"--weights", &weights, "A CSV of dry weights from cores or digs, to calibrate biomass"},
         {"--fresh", &fresh, "Find all targets again, whatever an earlier run left in the folder"},
         {"--no-register", &no_register, "Leave every line exactly where the layout puts it"}},
    .accepts = Accepts::settings_and_detection,
    .run = survey,
}};

}  // namespace
}  // namespace rootecho::cli
