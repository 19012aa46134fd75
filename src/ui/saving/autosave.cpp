// Keeps the store in step with the app: every edit goes to it, and what it opens comes to the screen.
#include <algorithm>

#include "project/json.hpp"
#include "project/project_file.hpp"
#include "project/wire.hpp"
#include "ui/saving/store.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {
namespace {

Result<Project> project_of(const store::Opened& opened) {
  if (!opened.members.empty()) return unpacked(opened.document, opened.members);
  return opened.document.empty() ? Project() : project_from_document(opened.document);
}

class Autosave final : public View {
 public:
  void update(App& app) override {
    while (const auto opened = store::take_opened()) show(app, *opened);
    while (auto problem = store::take_problem()) app.tell(Tone::warning, std::move(*problem));
    started_ = true;

    // A drag changes things in every frame; its end is saved in any case.
    const bool dragging = ImGui::IsMouseDown(ImGuiMouseButton_Left);
    if (app.history.revision() != saved_revision_ && !(dragging && store::status().state == store::State::saving)) {
      saved_revision_ = app.history.revision();
      store::save(app.project());
    }
    if (std::string place = to_wire(app.place); place != saved_place_ && !dragging) {
      saved_place_ = std::move(place);
      store::save_place(json_text(as_json(app.place)));
    }
  }

  void take_files(App& app, std::vector<FileRef>& files) override {
    if (const FileRef* const document = find_project_document(files)) {
      store::open_file(*document, files);
      files.clear();
    }
    std::erase_if(files, [&](const FileRef& file) {
      const bool is_project = extension_of(file.path) == "rootecho";
      if (is_project) app.tell(Tone::info, file.path + " is a saved project. Open it on its own to work on it.");
      return is_project;
    });
  }

 private:
  void show(App& app, const store::Opened& opened) {
    const bool from_file = !opened.members.empty();
    auto project = project_of(opened);
    if (!project) app.tell(project.error());
    if (!project && from_file) return;
    // Neither a project that cannot be read nor the one that a file replaces may be written over.
    if (!project || from_file) store::detach();

    app.jobs.clear();
    app.history.reset(std::move(project).value_or(Project()));
    if (!from_file) saved_revision_ = app.history.revision();
    app.place = {.light_theme = app.place.light_theme, .large_type = app.place.large_type};
    if (const auto place = parse_json(opened.place); place && !started_) std::ignore = read_json(*place, app.place);
  }

  bool started_ = false;
  std::uint64_t saved_revision_ = 0;
  std::string saved_place_;
};

// First, so that other views find the project in place, and a project's files are not taken for theirs.
const Registered<ViewEntry> entry{{Slot::main_menu, "Autosave", {}, -1, make_view<Autosave>}};

}  // namespace
}  // namespace rootecho::ui
