#include "cli/lines.hpp"

#include "cli/inputs.hpp"
#include "cli/projects.hpp"
#include "project/pending.hpp"
#include "project/requests/files.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

void tell_warnings(Console& console, const std::string& file, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) console.tell(text("rootecho: {}: warning: {}", file, warning));
}

}  // namespace

Task<Project> project_from(Console& console, std::vector<std::string> paths, Overrides overrides) {
  if (paths.size() == 1 && is_project_path(paths.front())) {
    auto saved = co_await open_project(console, paths.front(), overrides);
    if (!saved) console.refuse(saved.error());
    co_return std::move(saved).value_or(Project());
  }
  Project project{.settings = overrides.settings, .detection = overrides.detection};
  for (const FileGroup& files : co_await radar_files(console, std::move(paths))) {
    const auto info = co_await ask(console.engine(), DescribeFile{files, project.settings}, {Urgency::interactive});
    if (!info) {
      console.refuse(failure(info, files.main.path).error());
      continue;
    }
    tell_warnings(console, files.main.path, info->warnings);
    for (int channel = 0; channel < std::ssize(info->channels); ++channel) add_line(project, files, channel);
  }
  co_return project;
}

Task<std::vector<FileFindings>> findings_of(Console& console, const Project& project) {
  std::vector<Pending<FindTargets::Reply>> asked;
  asked.reserve(project.lines.size());
  for (const Line& line : project.lines) {
    asked.push_back(ask(console.engine(), FindTargets{line_ref(project, line), project.detection, line.edits}));
  }
  std::vector<FileFindings> found;
  for (std::size_t index = 0; index < asked.size(); ++index) {
    const Line& line = project.lines[index];
    auto reply = co_await asked[index];
    if (!reply) {
      console.refuse(failure(reply, line.files.main.path).error());
      continue;
    }
    tell_warnings(console, line.files.main.path, reply->findings.warnings);
    found.push_back({line.files.main.path, line.channel, std::move(reply->findings)});
  }
  co_return found;
}

}  // namespace rootecho::cli
