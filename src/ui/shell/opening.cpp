#include "ui/shell/opening.hpp"

#include <algorithm>
#include <map>
#include <ranges>
#include <set>

#include "project/requests/files.hpp"
#include "radargram/text.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui {
namespace {

constexpr std::string_view job_label = "Opening files";

/// Sidecars without their radar file, and radar files without the header they need.
std::vector<FileRef> waiting_files;

std::string stem_of(const FileRef& file) { return lower_case(without_extension(file_name(file.path))); }

/// Instruments repeat their names from card to card, so a second FILE001 goes in a folder of its own.
void avoid_known_paths(const Project& project, std::vector<FileRef>& files) {
  std::set<std::string> known;
  for (const Line& line : project.lines) known.insert(line.files.main.path);
  std::string folder;
  const auto is_known = [&](const FileRef& file) { return known.contains(folder + file.path); };
  for (int count = 2; std::ranges::any_of(files, is_known); ++count) folder = text("set {}/", count);
  for (FileRef& file : files) file.path = folder + file.path;
}

/// The new files with all that they might pair with; where paths repeat, the newer file counts.
std::vector<FileRef> with_known_files(const Project& project, const std::vector<FileRef>& files) {
  std::map<std::string, FileRef> by_path;
  for (const Line& line : project.lines) {
    by_path[line.files.main.path] = line.files.main;
    for (const FileRef& sidecar : line.files.sidecars) by_path[sidecar.path] = sidecar;
  }
  for (const FileRef& file : waiting_files) by_path[file.path] = file;
  for (const FileRef& file : files) by_path[file.path] = file;
  return by_path | std::views::values | std::ranges::to<std::vector>();
}

/// A picker gives no folder, so a sidecar picked later belongs to the one radar file with its name.
void adopt_lone_sidecars(GroupFiles::Reply& grouped) {
  std::erase_if(grouped.lone_sidecars, [&](const FileRef& sidecar) {
    const auto is_namesake = [&](const FileGroup& group) { return stem_of(group.main) == stem_of(sidecar); };
    if (!folder_of(sidecar.path).empty() || std::ranges::count_if(grouped.groups, is_namesake) != 1) return false;
    auto& sidecars = std::ranges::find_if(grouped.groups, is_namesake)->sidecars;
    std::erase_if(sidecars, [&](const FileRef& old) { return extension_of(old.path) == extension_of(sidecar.path); });
    sidecars.push_back(sidecar);
    return true;
  });
}

std::string names_of(const std::vector<FileRef>& files) {
  const std::string_view first = file_name(files.front().path);
  return files.size() == 1 ? std::string(first) : text("{} and {}", first, counted(files.size() - 1, "other file"));
}

struct Opened {
  FileGroup files;
  int channels = 0;
};

/// Returns the ids of the new lines. A file that is open already only gets its sidecars.
std::vector<int> take_in(App& app, const std::vector<Opened>& opened, const Settings& settings) {
  std::vector<int> ids;
  app.edit([&](Project& project) {
    for (const Opened& file : opened) {
      bool is_new = true;
      for (Line& line : project.lines) {
        if (line.files.main.key != file.files.main.key) continue;
        line.files = file.files;
        is_new = false;
      }
      for (int channel = 0; is_new && channel < file.channels; ++channel) {
        ids.push_back(add_line(project, file.files, channel));
        project.lines.back().settings = settings;
      }
    }
  });
  if (ids.empty() && !opened.empty())
    app.tell(Tone::success, text("Added the sidecars of {}.", counted(opened.size(), "file")));
  return ids;
}

Job open_and_show(App& app, std::vector<FileRef> files, Settings settings) {
  const std::vector<int> ids = co_await add_lines(app, std::move(files), settings);
  if (!ids.empty()) {
    app.select(ids.front());
    // The map lays out the lines that are opened there.
    if (app.place.workspace != "Map") app.place.workspace = "Lines";
  }
  co_return Result<void>();
}

}  // namespace

Task<std::vector<int>> add_lines(App& app, std::vector<FileRef> files, Settings settings) {
  avoid_known_paths(app.project(), files);
  auto grouped = co_await ask(app.engine, GroupFiles{with_known_files(app.project(), files)}, {Urgency::interactive});
  if (!grouped) {
    app.tell(grouped.error());
    co_return {};
  }
  adopt_lone_sidecars(*grouped);
  const auto new_keys = files | std::views::transform(&FileRef::key) | std::ranges::to<std::set>();
  const auto is_new = [&](const FileRef& file) { return new_keys.contains(file.key); };
  std::erase_if(grouped->groups, [&](const FileGroup& group) {
    return !is_new(group.main) && std::ranges::none_of(group.sidecars, is_new);
  });

  std::vector<FileRef> still_waiting = grouped->lone_sidecars;
  std::vector<Opened> opened;
  for (std::size_t index = 0; index < grouped->groups.size(); ++index) {
    const FileGroup& group = grouped->groups[index];
    app.report_progress(job_label, 1.0 * index / grouped->groups.size());
    const DescribeFile request{group, merged(settings, app.project().settings)};
    const auto info = co_await ask(app.engine, request, {Urgency::interactive});
    if (info) {
      std::erase_if(waiting_files, [&](const FileRef& file) { return stem_of(file) == stem_of(group.main); });
      opened.push_back({group, static_cast<int>(info->channels.size())});
      continue;
    }
    app.tell(failure(info, group.main.path).error());
    if (info.error().kind == ErrorKind::missing_file) still_waiting.push_back(group.main);
  }
  waiting_files.append_range(still_waiting);

  std::erase_if(grouped->lone_sidecars, std::not_fn(is_new));
  if (!grouped->lone_sidecars.empty()) {
    app.tell(Tone::warning, names_of(grouped->lone_sidecars) + ": open the radar file with the same name too.");
  }
  if (!grouped->others.empty()) {
    app.tell(opened.empty() ? Tone::error : Tone::info,
             names_of(grouped->others) + ": not a radar format that RootEcho reads, so left out.");
  }
  co_return take_in(app, opened, settings);
}

void open_lines(App& app, std::vector<FileRef> files, const Settings& settings) {
  app.run(std::string(job_label), open_and_show(app, std::move(files), settings));
}

}  // namespace rootecho::ui
