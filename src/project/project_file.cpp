#include "project/project_file.hpp"

#include <algorithm>
#include <functional>
#include <map>

#include "project/json.hpp"

namespace rootecho {
namespace {

/// Raise it with any change to what Project holds, and add a file of that version to tests/data/projects.
constexpr int format_version = 1;

struct Document {
  int rootecho_project_version = format_version;
  Project project;
};

template <class Value>
void for_each_file(Value& value, const std::function<void(FileRef&)>& visit) {
  if constexpr (std::is_same_v<Value, FileRef>) {
    visit(value);
  } else if constexpr (is_instance_of<Value, std::optional>) {
    if (value) for_each_file(*value, visit);
  } else if constexpr (is_instance_of<Value, std::vector>) {
    for (auto&& item : value) for_each_file(item, visit);
  } else if constexpr (PlainStruct<Value>) {
    boost::pfr::for_each_field(value, [&](auto& field) { for_each_file(field, visit); });
  }
}

}  // namespace

std::string project_document(const Project& project) { return json_text(as_json(Document{.project = project})); }

Result<Project> project_from_document(std::string_view document) {
  const auto json = parse_json(document);
  if (!json) return failure(json);
  const auto version = json->find("rootecho_project_version");
  if (version == json->end()) return failure(ErrorKind::unreadable, "this is not a RootEcho project.");
  if (version->is_number() && *version > format_version) {
    return failure(ErrorKind::unsupported,
                   "a newer RootEcho saved this project. It has not been changed; update RootEcho to open it.");
  }
  Document read;
  if (const auto filled = read_json(*json, read); !filled) return failure(filled);
  return std::move(read.project);
}

std::vector<FileRef> files_of(const Project& project) {
  std::map<std::string, FileRef> by_key;
  for_each_file(const_cast<Project&>(project), [&](const FileRef& file) { by_key.emplace(file.key, file); });
  std::vector<FileRef> files;
  files.reserve(by_key.size());
  for (auto& [key, file] : by_key) files.push_back(std::move(file));
  return files;
}

PackedProject packed(Project project) {
  PackedProject result;
  std::map<std::string, std::string> member_of_key;
  for_each_file(project, [&](FileRef& file) {
    // Names repeat between folders, so each file has a folder of its own.
    const auto [entry, is_new] =
        member_of_key.emplace(file.key, text("files/{}/{}", member_of_key.size() + 1, file_name(file.path)));
    if (is_new) result.members.push_back({entry->second, file.key, file.size});
    file.key = entry->second;
  });
  result.document = project_document(project);
  return result;
}

const FileRef* find_project_document(std::span<const FileRef> members) {
  const auto found =
      std::ranges::find(members, project_document_name, [](const FileRef& file) { return file_name(file.path); });
  if (found == members.end()) return nullptr;
  const auto beside_it = [&](const FileRef& file) { return file.path.starts_with(folder_of(found->path)); };
  return std::ranges::all_of(members, beside_it) ? &*found : nullptr;
}

Result<Project> unpacked(std::string_view document, std::span<const FileRef> members) {
  const std::string& document_path = find_project_document(members)->path;
  const std::string source(folder_of(document_path));
  Result<Project> project = project_from_document(document);
  if (!project) return failure(project, source);

  // By folder, as some systems respell names when they unpack them.
  std::map<std::string_view, const FileRef*> by_folder;
  const std::size_t prefix = document_path.size() - project_document_name.size();
  for (const FileRef& member : members) by_folder[folder_of(std::string_view(member.path).substr(prefix))] = &member;

  std::string missing;
  for_each_file(*project, [&](FileRef& file) {
    const auto member = by_folder.find(folder_of(file.key));
    if (member == by_folder.end() || member->second->size != file.size) {
      missing = file.path;
    } else {
      file.key = member->second->key;
    }
  });
  if (missing.empty()) return project;
  return failure(ErrorKind::missing_file,
                 text("{} is missing from the project or damaged; copy the project again.", missing), source);
}

}  // namespace rootecho
