#include "cli/projects.hpp"

#include "project/project_file.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

Project overridden(Project project, const Overrides& overrides) {
  project.settings = merged(overrides.settings, project.settings);
  for (Line& line : project.lines) line.settings = merged(overrides.settings, line.settings);
  const Detection& typed = overrides.detection;
  if (overrides.method_given) project.detection.method = typed.method;
  if (overrides.sought_given) project.detection.sought = typed.sought;
  if (typed.min_confidence) project.detection.min_confidence = typed.min_confidence;
  if (!typed.refine) project.detection.refine = false;
  return project;
}

}  // namespace

bool is_project_path(std::string_view path) {
  // Some browsers and mail programs add .zip.
  const std::string name = lower_case(path);
  return name.ends_with(".rootecho") || name.ends_with(".rootecho.zip");
}

Task<Result<Project>> open_project(Console& console, std::string path, Overrides overrides) {
  const auto members = co_await console.files_at(path);
  if (!members) co_return failure(members);
  const FileRef* const document = find_project_document(*members);
  if (!document) co_return failure(ErrorKind::unreadable, "this is not a whole RootEcho project.", path);
  const auto bytes = console.read(*document);
  if (!bytes) co_return failure(bytes);
  auto project = unpacked(std::string(bytes->begin(), bytes->end()), *members);
  if (!project) co_return failure(project);
  co_return overridden(std::move(*project), overrides);
}

}  // namespace rootecho::cli
