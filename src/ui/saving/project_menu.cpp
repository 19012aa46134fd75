// Where the work is kept, the project file, and the other projects in this browser.
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/saving/store.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui {
namespace {

using store::Offline;
using store::State;

void draw_saving(const store::Status& status) {
  if (status.state == State::failed) {
    notice(Tone::error, "Not saved in this browser. Download the project, or delete an old one to make room.");
  } else if (status.downloaded) {
    notice(Tone::success, "Saved in this browser, and downloaded as a file.");
  } else if (status.state != State::nothing) {
    notice(Tone::info, "This work exists only in this browser. Download the project to keep a copy.");
  }
}

void draw_offline(const store::Status& status) {
  switch (status.offline) {
    case Offline::ready:
      notice(Tone::success, "Ready to work offline.");
      break;
    case Offline::update_waiting:
      notice(Tone::success, "Ready to work offline. An update starts when you next open RootEcho.");
      break;
    case Offline::loading:
      notice(Tone::info, "Getting ready to work offline. Stay connected for a moment.");
      break;
    case Offline::failed:
      notice(Tone::warning, "Not ready to work offline. Connect to the network and reload the page.");
      break;
    case Offline::unavailable:
      notice(Tone::warning, "This address works only with a network. Offline use needs https.");
      break;
  }
  if (status.installed || status.persistent) return;
  note(
      "Browsers may clear what a site has stored. Install RootEcho to prevent that: on an iPad, Share, then Add to "
      "Home Screen; elsewhere, Install in the browser's menu. On an iPad the installed app has its own store, so take "
      "your project along as a file.");
}

class ProjectMenu final : public View {
 public:
  void draw(App& app) override {
    const store::Status status = store::status();
    const bool pressed = icon_button(label_of(status), icon_of(status));
    if (pressed) store::list_others();
    constexpr float menu_width = 360;
    if (const Popover menu{"Project", pressed, menu_width}) {
      if (std::string name = app.project().name; text_field("Project name", name, {.placeholder = "Untitled"})) {
        app.edit([&](Project& project) { project.name = name; }, "project name");
      }
      draw_saving(status);
      if (menu_item("Download project", "save", status.state != State::nothing)) store::download(app.project());
      if (menu_item("New project", "plus", status.state != State::nothing)) store::start_new();
      draw_others();
      divider();
      draw_offline(status);
    } else {
      doomed_.clear();
    }
  }

 private:
  static std::string_view label_of(const store::Status& status) {
    if (status.state == State::nothing) return status.offline == Offline::ready ? "Ready offline" : "Projects";
    if (status.state == State::failed) return "Not saved";
    return status.state == State::saved ? "Saved" : "Saving";
  }

  static std::string_view icon_of(const store::Status& status) {
    if (status.state == State::failed) return "triangle-alert";
    if (status.state == State::saving) return "refresh-cw";
    return status.offline == Offline::ready ? "circle-check" : "save";
  }

  void draw_others() {
    const std::vector<store::StoredProject> others = store::others();
    if (!others.empty()) section("Also in this browser");
    for (const store::StoredProject& project : others) {
      const Scope scope(project.id);
      if (list_item(project.name, {.detail = project.when, .width = available().GetWidth() - touch_size - gap})) {
        store::open(project.id);
        close_popover();
      }
      same_line();
      if (icon_button("Delete " + project.name, "trash-2")) doomed_ = doomed_ == project.id ? "" : project.id;
      if (doomed_ != project.id) continue;
      note(project.downloaded ? "It was downloaded as a file." : "It exists only here, and deleting cannot be undone.");
      if (button("Delete for good", {.look = Look::danger})) {
        store::remove(project.id);
        store::list_others();
      }
    }
  }

  /// The project whose deletion waits to be confirmed.
  std::string doomed_;
};

class ProjectExport final : public View {
 public:
  void draw(App& app) override {
    if (menu_item("Project, with its files", "save", store::status().state != State::nothing)) {
      store::download(app.project());
    }
  }
};

const Registered<ViewEntry> menu{{Slot::top_bar, "Project", {}, 10, make_view<ProjectMenu>}};
const Registered<ViewEntry> export_item{{Slot::export_menu, "Project file", {}, 90, make_view<ProjectExport>}};

}  // namespace
}  // namespace rootecho::ui
