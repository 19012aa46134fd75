#include "project/study_files.hpp"

#include <algorithm>
#include <map>

#include "project/pending.hpp"
#include "project/requests/study.hpp"

namespace rootecho {
namespace {

using Files = std::vector<OutputFile>;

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

Task<Result<Files>> stamped(Transport& engine, Project project, Files files, std::optional<std::string> tree) {
  if (tree) std::erase_if(project.lines, [&](const Line& line) { return line.tree != *tree; });
  std::vector<FileDigest> digests = co_await digests_of(engine, project);
  co_return co_await ask(engine, StampFiles{std::move(project), std::move(digests), std::move(files)});
}

Task<Result<Files>> study_files(Transport& engine, Project project, StudyResults results) {
  auto files = co_await ask(engine, WriteStudy{project.study, results});
  if (!files) co_return files;
  static constexpr std::array comparisons{std::pair(Division::depth, "density-by-depth"),
                                          std::pair(Division::ring, "density-by-distance"),
                                          std::pair(Division::sector, "density-by-bearing")};
  for (const auto& [by, stem] : comparisons) {
    auto file = co_await ask(engine, WriteChart{comparison(results, project.study, by, {}), stem});
    if (!file) co_return failure(file);
    files->push_back(std::move(*file));
  }
  files->push_back({std::string(provenance_file_name)});
  co_return co_await stamped(engine, std::move(project), std::move(*files));
}

Task<Result<Files>> all_files(Transport& engine, Project project, Survey survey, StudyResults results) {
  auto tables = co_await study_files(engine, project, std::move(results));
  if (!tables) co_return tables;
  // The statistics of roots say nothing about concrete.
  if (project.detection.sought == Sought::rebar) {
    std::erase_if(*tables,
                  [](const OutputFile& file) { return file.name != "trees.csv" && file.name != provenance_file_name; });
  }
  auto files = co_await survey_files(engine, std::move(project), std::move(survey));
  if (files) std::ranges::move(*tables, std::back_inserter(*files));
  co_return files;
}

}  // namespace rootecho
