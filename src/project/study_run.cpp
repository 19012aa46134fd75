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

std::string_view common_folder(const std::vector<Line>& lines) {
  if (lines.empty()) return {};
  std::string_view common = lines.front().files.main.path;
  for (const Line& line : lines) {
    common = {common.begin(), std::ranges::mismatch(common, line.files.main.path).in1};
  }
  return common.substr(0, common.rfind('/') + 1);
}

bool is_layout_path(std::string_view path) {
  return extension_of(path) == "csv" && lower_case(file_name(path)).contains("layout");
}

void name_trees_by_folder(Project& project) {
  const std::size_t shared = common_folder(project.lines).size();
  for (Line& line : project.lines) {
    if (!line.tree.empty() || !line.placements.empty()) continue;
    line.tree = folder_of(std::string_view(line.files.main.path).substr(shared));
  }
}

void keep_channel(Project& project, int channel) {
  std::map<std::string, int> kept_of_file;
  for (const Line& line : project.lines) {
    if (!line.placements.empty()) kept_of_file[line.files.main.key] = line.id;
  }
  for (const bool any : {false, true}) {
    for (Line& line : project.lines) {
      if (!any && line.channel != channel) continue;
      if (kept_of_file.emplace(line.files.main.key, line.id).second) line.channel = channel;
    }
  }
  std::erase_if(project.lines, [&](const Line& line) {
    return line.placements.empty() && kept_of_file[line.files.main.key] != line.id;
  });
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

}  // namespace rootecho
