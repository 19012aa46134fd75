#include "cli/inputs.hpp"

#include <algorithm>
#include <map>

#include "project/pending.hpp"
#include "project/requests/files.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

using Grouping = GroupFiles::Reply;

Pending<Grouping> grouped(Console& console, std::vector<FileRef> files) {
  return ask(console.engine(), GroupFiles{std::move(files)}, {Urgency::interactive});
}

/// A file named on its own takes its sidecars from its folder, and a sidecar stands for its radar file.
Task<Result<FileGroup>> group_of(Console& console, FileRef file, std::map<std::string, Grouping>& by_folder) {
  const std::string folder = file.path.substr(0, file.path.size() - file_name(file.path).size());
  if (!by_folder.contains(folder)) {
    auto grouping = co_await grouped(console, console.files_in(folder));
    if (!grouping) co_return failure(grouping, file.path);
    by_folder[folder] = std::move(*grouping);
  }
  const Grouping& grouping = by_folder[folder];
  for (const FileGroup& group : grouping.groups) {
    if (group.main.path == file.path || std::ranges::contains(group.sidecars, file.path, &FileRef::path))
      co_return group;
  }
  if (std::ranges::contains(grouping.lone_sidecars, file.path, &FileRef::path)) {
    co_return failure(ErrorKind::missing_file, "this goes with a radar file that is not beside it.", file.path);
  }
  // The engine will say why it cannot be read, if it cannot.
  co_return FileGroup{.main = std::move(file)};
}

Task<Result<std::vector<FileGroup>>> groups_at(Console& console, std::string path,
                                               std::map<std::string, Grouping>& by_folder) {
  auto files = co_await console.files_at(path);
  if (!files) co_return failure(files);
  if (files->size() == 1 && files->front().path.size() == path.size()) {
    const auto group = co_await group_of(console, files->front(), by_folder);
    co_return group.transform([](const FileGroup& only) { return std::vector{only}; });
  }
  auto grouping = co_await grouped(console, std::move(*files));
  if (!grouping) co_return failure(grouping, path);
  if (grouping->groups.empty()) co_return failure(ErrorKind::missing_file, "there is no radar file in it.", path);
  co_return std::move(grouping->groups);
}

}  // namespace

Task<std::vector<FileGroup>> radar_files(Console& console, std::vector<std::string> paths) {
  std::map<std::string, Grouping> by_folder;
  std::map<std::string, bool> taken;
  std::vector<FileGroup> groups;
  for (const std::string& path : paths) {
    auto found = co_await groups_at(console, path, by_folder);
    if (!found) {
      console.refuse(found.error());
      continue;
    }
    // `detect *` names a radar file and its sidecars: that is one line.
    for (FileGroup& group : *found) {
      if (!std::exchange(taken[group.main.path], true)) groups.push_back(std::move(group));
    }
  }
  co_return groups;
}

Task<Result<FileGroup>> one_radar_file(Console& console, std::string path) {
  std::map<std::string, Grouping> by_folder;
  const auto groups = co_await groups_at(console, path, by_folder);
  if (!groups) co_return failure(groups);
  if (groups->size() > 1) {
    co_return failure(ErrorKind::unsupported,
                      text("it holds {} radar files, and this command takes one.", groups->size()), path);
  }
  co_return groups->front();
}

Result<FileRef> one_file(Console& console, const std::string& path) { return console.file_at(path); }

Result<void> write_text(Console& console, const std::string& path, std::string_view words) {
  if (!path.empty())
    return console.write(path, {reinterpret_cast<const std::uint8_t*>(words.data()), words.size()}, false);
  console.print(words);
  return {};
}

Result<void> write_files(Console& console, const std::string& folder, std::span<const OutputFile> files) {
  for (const OutputFile& file : files) {
    if (auto written = console.write(text("{}/{}", folder, file.name), file.bytes, false); !written) return written;
  }
  return {};
}

}  // namespace rootecho::cli
