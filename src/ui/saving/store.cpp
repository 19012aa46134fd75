#include "ui/saving/store.hpp"

#include "project/project_file.hpp"
#include "project/script_values.hpp"
#include "radargram/text.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui::store {
namespace {

using emscripten::val;

val saving() { return page::host()["saving"]; }

template <class Choice>
Choice choice_from(const val& name) {
  return magic_enum::enum_cast<Choice>(name.as<std::string>()).value();
}

val script_files(const std::vector<FileRef>& files) {
  val array = val::array();
  for (const FileRef& file : files) {
    val object = val::object();
    object.set("path", file.path);
    object.set("key", file.key);
    object.set("size", static_cast<double>(file.size));
    array.call<void>("push", object);
  }
  return array;
}

std::string title_of(const Project& project) {
  if (!trimmed(project.name).empty()) return project.name;
  if (project.lines.empty()) return "Project";
  const std::string& path = project.lines.front().files.main.path;
  return std::string(without_extension(split(path, '/').front()));
}

}  // namespace

Status status() {
  const val from = saving();
  return {choice_from<State>(from["state"]), choice_from<Offline>(from["offline"]), from["persistent"].as<bool>(),
          from["installed"].as<bool>(), from["downloaded"].as<bool>()};
}

std::optional<Opened> take_opened() {
  const val opened = saving()["opened"].call<val>("shift");
  if (opened.isUndefined()) return std::nullopt;
  return Opened{opened["document"].as<std::string>(), opened["place"].as<std::string>(),
                opened.hasOwnProperty("members") ? files_from(opened["members"]) : std::vector<FileRef>()};
}

std::optional<std::string> take_problem() {
  const val problem = saving()["problems"].call<val>("shift");
  return problem.isUndefined() ? std::nullopt : std::optional(problem.as<std::string>());
}

void save(const Project& project) {
  val keys = val::array();
  for (const FileRef& file : files_of(project)) keys.call<void>("push", file.key);
  saving().call<void>("save", title_of(project), project_document(project), keys);
}

void save_place(const std::string& place) { saving().call<void>("savePlace", place); }

void download(const Project& project) {
  const PackedProject zip = packed(project);
  saving().call<void>("download", title_of(project) + ".rootecho", std::string(project_document_name), zip.document,
                      script_files(zip.members));
}

void start_new() { saving().call<void>("startNew"); }

void open(const std::string& id) { saving().call<void>("open", id); }

void open_file(const FileRef& document, const std::vector<FileRef>& members) {
  saving().call<void>("openFile", document.key, script_files(members));
}

void detach() { saving().call<void>("detach"); }

void remove(const std::string& id) { saving().call<void>("remove", id); }

void list_others() { saving().call<void>("listOthers"); }

std::vector<StoredProject> others() {
  std::vector<StoredProject> projects;
  for (const val& project : saving()["others"]) {
    projects.push_back({project["id"].as<std::string>(), project["name"].as<std::string>(),
                        project["when"].as<std::string>(), project["downloaded"].as<bool>()});
  }
  return projects;
}

}  // namespace rootecho::ui::store
