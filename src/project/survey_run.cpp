#include "project/survey_run.hpp"

#include <algorithm>
#include <set>

#include "project/pending.hpp"
#include "project/requests/files.hpp"
#include "project/requests/survey.hpp"
#include "project/requests/targets.hpp"
#include "project/study_files.hpp"
#include "radargram/text.hpp"

namespace rootecho {
namespace {

std::optional<double> planned_length_m(const Line& line) {
  double length_m = 0;
  for (const Placement& placement : line.placements) {
    const std::optional<double> part_m = planned_length_m(placement);
    if (!part_m) return std::nullopt;
    length_m += *part_m;
  }
  return length_m;
}

Task<Result<FindTargets::Reply>> findings_of(Transport& engine, FindTargets request, SurveyState& state) {
  const std::string key = to_wire(request);
  if (const auto known = state.findings.find(key); known != state.findings.end()) co_return known->second;
  auto found = state.find ? co_await state.find(request)
                          : co_await ask(engine, request, {.affinity = request.line.files.main.key});
  if (!found) co_return failure(found);
  for (Target& target : found->findings.targets) target.curve = {};
  co_return state.findings[key] = std::move(*found);
}

Task<Result<LineResult>> survey_line(Transport& engine, const Project& project, const Line& line, SurveyState& state) {
  const LineRef plain = line_ref(project, line);
  const std::string key = to_wire(plain.files, plain.channel, plain.settings);
  if (!state.channels.contains(key)) {
    Result<ChannelInfo> described = co_await channel_of(engine, plain);
    if (!described) co_return failure(described);
    described->elevations_m = {};
    state.channels[key] = std::move(*described);
  }
  const ChannelInfo& channel = state.channels[key];
  const FindTargets request{placed_line_ref(project, line, channel), project.detection, line.edits};
  const bool at_hand = state.findings_so_far && request.line.settings.line_length_m == plain.settings.line_length_m;
  auto found = at_hand ? state.findings_so_far(line) : co_await findings_of(engine, request, state);
  if (!found) co_return failure(found);
  co_return LineResult{channel, std::move(found->findings), std::move(found->faint), found->faded_ns};
}

Task<Result<TreeMap>> survey_tree(Transport& engine, const Project& project, std::string name, SurveyState& state,
                                  std::vector<Error>& refused) {
  std::vector<std::pair<const Line*, Task<Result<LineResult>>>> running;
  for (const Line& line : project.lines) {
    if (line.tree != name || line.placements.empty()) continue;
    running.emplace_back(&line, survey_line(engine, project, line, state));
  }
  MapTree request{tree_named(project, name), {}, project.detection.sought, project.site.register_lines};
  for (auto& [line, task] : running) {
    Result<LineResult> result = co_await task;
    ++state.lines_done;
    if (result) {
      request.lines.push_back({line->id, line->files.main.path, line->channel, line->placements, std::move(*result)});
    } else {
      refused.push_back(failure(result, line->files.main.path).error());
    }
  }
  const std::string key = to_wire(request);
  if (state.maps[name].first == key) co_return state.maps[name].second;
  // A growing map must not queue behind the lines that it is waiting for.
  Result<TreeMap> map = co_await ask(engine, request, {state.findings_so_far ? Urgency::interactive : Urgency::normal});
  if (map) state.maps[name] = {key, *map};
  co_return map;
}

/// A name that is safe on any disk, and differs from those taken.
std::string folder_for(const std::string& tree, std::set<std::string>& taken) {
  constexpr std::size_t longest = 60;
  std::string plain = label_of(tree).substr(0, longest);
  std::ranges::replace_if(plain, [](unsigned char letter) { return std::isalnum(letter) == 0 && letter != '-'; }, '_');
  std::string name = plain;
  for (int copy = 2; !taken.insert(lower_case(name)).second; ++copy) name = text("{}-{}", plain, copy);
  return text("maps/{}/", name);
}

}  // namespace

Task<Result<ChannelInfo>> channel_of(Transport& engine, LineRef line) {
  auto info = co_await ask(engine, DescribeFile{line.files, line.settings}, {Urgency::interactive});
  if (!info) co_return failure(info);
  if (line.channel < 0 || line.channel >= std::ssize(info->channels)) {
    co_return failure(ErrorKind::bad_setting, text("it has no channel {}; they count from 0.", line.channel));
  }
  co_return std::move(info->channels[line.channel]);
}

LineRef placed_line_ref(const Project& project, const Line& line, const ChannelInfo& channel) {
  LineRef ref = line_ref(project, line);
  if (!channel.axes.trace_spacing_m) ref.settings.line_length_m = planned_length_m(line);
  return ref;
}

Task<Survey> run_survey(Transport& engine, Project project, SurveyState& state) {
  state.lines_done = 0;
  state.lines_in_all =
      static_cast<int>(std::ranges::count_if(project.lines, [](const Line& line) { return !line.placements.empty(); }));
  const std::vector<std::string> names = tree_names(project);
  // Each tree keeps its own errors, so that their order does not depend on which worker finishes first.
  std::vector<std::vector<Error>> refused(names.size());
  std::vector<Task<Result<TreeMap>>> running;
  running.reserve(names.size());
  for (std::size_t tree = 0; tree < names.size(); ++tree) {
    running.push_back(survey_tree(engine, project, names[tree], state, refused[tree]));
  }
  Survey survey;
  for (std::size_t tree = 0; tree < names.size(); ++tree) {
    Result<TreeMap> map = co_await running[tree];
    std::ranges::move(refused[tree], std::back_inserter(survey.refused));
    if (!map) {
      survey.refused.push_back(map.error());
    } else if (!map->lines.empty() || !map->warnings.empty()) {
      survey.maps.push_back(std::move(*map));
    }
  }
  co_return survey;
}

Task<Result<std::vector<OutputFile>>> survey_files(Transport& engine, Project project, Survey survey) {
  auto report = ask(engine, WriteReport{survey.maps, survey.refused, project.site.report, project.units});
  std::vector<Pending<WriteMaps::Reply>> drawn;
  drawn.reserve(survey.maps.size());
  for (const TreeMap& map : survey.maps) drawn.push_back(ask(engine, WriteMaps{map, project.units}));
  Result<std::vector<OutputFile>> files = co_await report;
  if (files) files = co_await stamped(engine, project, std::move(*files));
  if (!files) co_return files;
  std::set<std::string> folders;
  for (std::size_t tree = 0; tree < drawn.size(); ++tree) {
    auto maps = co_await drawn[tree];
    if (maps) maps = co_await stamped(engine, project, std::move(*maps), survey.maps[tree].tree.name);
    if (!maps) co_return maps;
    const std::string folder = drawn.size() > 1 ? folder_for(survey.maps[tree].tree.name, folders) : "";
    for (OutputFile& file : *maps) files->push_back({folder + file.name, std::move(file.bytes)});
  }
  co_return files;
}

Task<std::vector<DepthProfile>> depth_profiles(Transport& engine, Project project, TreeMap map) {
  std::vector<Pending<DepthProfile>> asked;
  std::set<int> seen;
  for (const MapLine& laid : map.lines) {
    const Line* line = find_line(project, laid.line);
    if (line == nullptr || laid.left_out || !laid.depth_reached_m || !seen.insert(laid.line).second) continue;
    const Result<ChannelInfo> channel = co_await channel_of(engine, line_ref(project, *line));
    if (!channel) continue;
    asked.push_back(ask(
        engine,
        SliceLine{line->id, placed_line_ref(project, *line, *channel), *laid.velocity_m_per_ns,
                  map.density.band_m / slices_per_band, static_cast<int>(map.density.bands.size()) * slices_per_band},
        {.affinity = line->files.main.key}));
  }
  std::vector<DepthProfile> profiles;
  for (Pending<DepthProfile>& pending : asked) {
    if (auto profile = co_await pending) profiles.push_back(std::move(*profile));
  }
  co_return profiles;
}

}  // namespace rootecho
