#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "project/project.hpp"
#include "project/requests/targets.hpp"
#include "project/task.hpp"
#include "project/transport.hpp"
#include "project/tree_map.hpp"

/// From a project to its maps and files, for the page and the command line alike.
namespace rootecho {

/// What outlasts one run: progress to show, and results that the next run need not find again.
struct SurveyState {
  int lines_done = 0;
  int lines_in_all = 0;
  /// Each is keyed by its request, as wire bytes.
  std::map<std::string, ChannelInfo> channels;
  std::map<std::string, FindTargets::Reply> findings;
  /// By tree: the last request, and its map.
  std::map<std::string, std::pair<std::string, TreeMap>> maps;
  /// If set, gives a line's findings so far in place of the engine, so that a map can grow while they come in.
  std::function<Result<FindTargets::Reply>(const Line&)> findings_so_far;
  /// If set, is asked for a line's targets in place of the engine, so that they can be kept between runs.
  std::function<Task<Result<FindTargets::Reply>>(FindTargets)> find;
};

struct Survey {
  /// One for each tree that has a placed line, in natural order.
  std::vector<TreeMap> maps;
  /// Lines and trees that failed; the others are mapped all the same.
  std::vector<Error> refused;
};

[[nodiscard]] Task<Result<ChannelInfo>> channel_of(Transport& engine, LineRef line);

/// What to ask the engine for a placed line. One with no distances takes its length from its place.
[[nodiscard]] LineRef placed_line_ref(const Project& project, const Line& line, const ChannelInfo& channel);

/// Finds the targets of all placed lines in parallel, and maps each tree. `state` must outlive the task.
[[nodiscard]] Task<Survey> run_survey(Transport& engine, Project project, SurveyState& state);

/// Every export. With several trees, each one's maps lie in a folder under maps/.
[[nodiscard]] Task<Result<std::vector<OutputFile>>> survey_files(Transport& engine, Project project, Survey survey);

/// The profiles that a tree's depth slices are drawn from. Lines that cannot be migrated are left out.
[[nodiscard]] Task<std::vector<DepthProfile>> depth_profiles(Transport& engine, Project project, TreeMap map);

}  // namespace rootecho
