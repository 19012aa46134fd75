#include "project/requests/survey.hpp"

#include <algorithm>
#include <set>

#include "cli/inputs.hpp"
#include "cli/projects.hpp"
#include "project/pending.hpp"
#include "project/survey_run.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

std::string input;
std::string output;
std::string origin;
std::string trench;
std::string title;
bool no_register = false;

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
    for (const int channel : channels) add_line(project, files, channel);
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

Task<Result<void>> survey(Console& console, const Overrides& overrides) {
  Result<Project> project =
      co_await (is_project_path(input) ? open_project : project_of_layout)(console, input, overrides);
  if (!project) co_return failure(project);
  if (const auto applied = apply_options(*project); !applied) co_return applied;
  SurveyState state;
  Survey found = co_await run_survey(console.engine(), *project, state);
  tell_problems(console, found);
  if (found.maps.empty()) co_return failure(ErrorKind::missing_file, "it places no line that could be read.", input);
  const auto files = co_await survey_files(console.engine(), std::move(found), project->site.report, project->units);
  co_return files.and_then([&](const std::vector<OutputFile>& all) { return write_files(console, output, all); });
}

const Registered<Command> command{{
    .name = "survey",
    .summary = "Link the targets of placed lines into roots, and write tables, maps and a report",
    .arguments = {{"LAYOUT", &input, "A layout table (CSV), or a project", true},
                  {"-o,--output", &output, "The folder to write to", true},
                  {"--origin", &origin, "LATITUDE,LONGITUDE,BEARING of the point 0,0 and the y axis, for GeoJSON"},
                  {"--trench", &trench, "X0,Y0,X1,Y1,DEPTH of a planned trench, in metres"},
                  {"--title", &title, "The report's title"},
                  {"--no-register", &no_register, "Leave every line exactly where the layout puts it"}},
    .accepts = Accepts::settings_and_detection,
    .run = survey,
}};

}  // namespace
}  // namespace rootecho::cli
