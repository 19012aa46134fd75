#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "cli/lines.hpp"
#include "project/pending.hpp"
#include "project/requests/targets.hpp"

namespace rootecho::cli {
namespace {

std::vector<std::string> paths;
std::string output;

Task<Result<void>> detect(Console& console, const Overrides& overrides) {
  const Project project = co_await project_from(console, paths, overrides);
  const auto table =
      co_await ask(console.engine(), WriteTargets{co_await findings_of(console, project)}, {Urgency::interactive});
  // With nothing read, an earlier table is worth more than an empty one.
  if (project.lines.empty()) co_return {};
  co_return table.and_then([&](const std::string& csv) { return write_text(console, output, csv); });
}

const Registered<Command> command{{
    .name = "detect",
    .summary = "Find targets, and write their position, depth and size as CSV",
    .arguments = {{"FILE", &paths, "Radar files, pictures, folders, zips or a project", true},
                  {"-o,--output", &output, "The CSV file; standard output unless given"}},
    .accepts = Accepts::settings_and_detection,
    .run = detect,
}};

}  // namespace
}  // namespace rootecho::cli
