#include "project/study_run.hpp"

#include <algorithm>

#include "project/pending.hpp"
#include "project/requests/study.hpp"
#include "radargram/text.hpp"

namespace rootecho {
namespace {

auto record_of(auto& study, const std::string& tree) {
  return std::ranges::find_if(study.records, [&](const TreeRecord& record) { return names_tree(record.tree, tree); });
}

/// With its last slash; empty if they share none.
std::string_view common_folder(const std::vector<Line>& lines) {
  std::string_view common = lines.front().files.main.path;
  for (const Line& line : lines) {
    common = {common.begin(), std::ranges::mismatch(common, line.files.main.path).in1};
  }
  return common.substr(0, common.rfind('/') + 1);
}

/// Empty if no part of the line is on the map.
std::optional<InspectLine> inspection_of(const Project& project, const Line& line, const TreeMap& map) {
  const auto laid = std::ranges::find_if(
      map.lines, [&](const MapLine& candidate) { return candidate.line == line.id && !candidate.left_out; });
  if (laid == map.lines.end()) return std::nullopt;
  InspectLine request{line.id, line_ref(project, line), laid->velocity_m_per_ns};
  for (const MapTarget& placed : map.targets) {
    if (map.lines[placed.map_line].line == line.id) request.echoes.push_back({placed.target.id, placed.target.apex});
  }
  return request;
}

Task<Result<Inspection>> inspect(Transport& engine, const Project& project, const Line& line, InspectLine request,
                                 Inspections& known) {
  const std::string key = to_wire(request, line.placements);
  if (const auto found = known.find(key); found != known.end()) co_return found->second;
  const Result<ChannelInfo> channel = co_await channel_of(engine, request.line);
  if (!channel) co_return failure(channel);
  request.line = placed_line_ref(project, line, *channel);
  Result<Inspection> inspection = co_await ask(engine, request, {.affinity = line.files.main.key});
  if (inspection) known[key] = *inspection;
  co_return inspection;
}

Task<std::vector<FileDigest>> digests_of(Transport& engine, const Project& project) {
  std::map<std::string, Pending<std::string>> asked;
  const auto hash = [&](const FileRef& file) {
    if (!asked.contains(file.key)) asked.emplace(file.key, ask(engine, HashFile{file}, {.affinity = file.key}));
  };
  for (const Line& line : project.lines) {
    if (line.placements.empty()) continue;
    hash(line.files.main);
    std::ranges::for_each(line.files.sidecars, hash);
  }
  std::vector<FileDigest> digests;
  for (auto& [key, pending] : asked) {
    // A file that cannot be read is already among the concerns.
    if (const Result<std::string> digest = co_await pending) digests.push_back({key, *digest});
  }
  co_return digests;
}

}  // namespace

bool names_tree(const std::string& written, const std::string& tree) {
  return lower_case(label_of(written)) == lower_case(label_of(tree));
}

std::string own_cell(const Study& study, const std::string& tree, int column) {
  const auto record = record_of(study, tree);
  return record != study.records.end() && column < std::ssize(record->cells) ? record->cells[column] : "";
}

void set_own_cell(Study& study, const std::string& tree, int column, std::string words) {
  const auto found = record_of(study, tree);
  TreeRecord& record = found == study.records.end() ? study.records.emplace_back(tree) : *found;
  if (column >= std::ssize(record.cells)) record.cells.resize(column + 1);
  record.cells[column] = std::move(words);
}

int add_own_column(Study& study, const std::string& name) {
  const auto column = std::ranges::find(study.columns, lower_case(name), lower_case) - study.columns.begin();
  if (column == std::ssize(study.columns)) study.columns.push_back(name);
  return static_cast<int>(column);
}

void remove_own_column(Study& study, int column) {
  study.columns.erase(study.columns.begin() + column);
  for (TreeRecord& record : study.records) {
    if (column < std::ssize(record.cells)) record.cells.erase(record.cells.begin() + column);
  }
}

std::vector<std::string> add_own_columns(Project& project, const Study& added) {
  for (int given = 0; given < std::ssize(added.columns); ++given) {
    const int column = add_own_column(project.study, added.columns[given]);
    for (const TreeRecord& record : added.records)
      set_own_cell(project.study, record.tree, column, record.cells[given]);
  }
  const std::vector<std::string> trees = tree_names(project);
  std::vector<std::string> strangers;
  for (const TreeRecord& record : added.records) {
    const auto is_meant = [&](const std::string& tree) { return names_tree(record.tree, tree); };
    if (std::ranges::none_of(trees, is_meant)) strangers.push_back(record.tree);
  }
  return strangers;
}

bool is_layout_path(std::string_view path) {
  return extension_of(path) == "csv" && lower_case(file_name(path)).contains("layout");
}

void name_trees_by_folder(Project& project) {
  if (project.lines.empty()) return;
  const std::size_t shared = common_folder(project.lines).size();
  for (Line& line : project.lines) {
    if (!line.tree.empty() || !line.placements.empty()) continue;
    line.tree = folder_of(std::string_view(line.files.main.path).substr(shared));
  }
}

Result<void> place_rings(Project& project, const RingPattern& pattern) {
  std::map<std::string, std::vector<std::string>> files_of_tree;
  std::vector<std::pair<Line*, Placement>> places;
  for (Line& line : project.lines) {
    std::vector<std::string>& files = files_of_tree[line.tree];
    if (files.empty() || files.back() != line.files.main.key) files.push_back(line.files.main.key);
    if (!line.placements.empty()) continue;
    places.emplace_back(&line, nth_placement(pattern, static_cast<int>(files.size()) - 1));
    if (const auto possible = check(places.back().second); !possible) return failure(possible, line.files.main.path);
  }
  for (const auto& [line, placement] : places) line->placements = {placement};
  return {};
}

Task<Result<StudyResults>> run_study(Transport& engine, Project project, Survey survey, Inspections* known) {
  std::vector<std::pair<const Line*, Task<Result<Inspection>>>> running;
  for (const Line& line : project.lines) {
    const auto map = std::ranges::find(survey.maps, line.tree, [](const TreeMap& each) { return each.tree.name; });
    if (known == nullptr || map == survey.maps.end()) continue;
    if (auto request = inspection_of(project, line, *map)) {
      running.emplace_back(&line, inspect(engine, project, line, std::move(*request), *known));
    }
  }
  SummariseStudy request{project, std::move(survey.maps), std::move(survey.refused)};
  for (auto& [line, task] : running) {
    if (Result<Inspection> inspection = co_await task) {
      request.inspections.push_back(std::move(*inspection));
    } else {
      request.refused.push_back(failure(inspection, line->files.main.path).error());
    }
  }
  // An overview that grows must not queue behind the lines that it is waiting for.
  co_return co_await ask(engine, request, {Urgency::interactive});
}

Task<Result<std::vector<OutputFile>>> study_files(Transport& engine, Project project, StudyResults results) {
  const auto digests = co_await digests_of(engine, project);
  auto files = co_await ask(engine, WriteStudy{project, results, digests});
  if (!files) co_return files;
  static constexpr std::array comparisons{std::pair(Division::depth, "density-by-depth"),
                                          std::pair(Division::ring, "density-by-distance"),
                                          std::pair(Division::sector, "density-by-bearing")};
  for (const auto& [by, stem] : comparisons) {
    auto file = co_await ask(engine, WriteChart{comparison(results, project.study, by, {}), stem});
    if (!file) co_return failure(file);
    files->push_back(std::move(*file));
  }
  co_return files;
}

Task<Result<std::vector<OutputFile>>> all_files(Transport& engine, Project project, Survey survey,
                                                StudyResults results) {
  auto tables = co_await study_files(engine, project, std::move(results));
  if (!tables) co_return tables;
  auto files = co_await survey_files(engine, std::move(survey), project.site.report, project.units);
  if (files) std::ranges::move(*tables, std::back_inserter(*files));
  co_return files;
}

}  // namespace rootecho
