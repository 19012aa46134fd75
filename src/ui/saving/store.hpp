#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/project.hpp"

/// The browser's store of projects; web/page/saving.js is the other side. Calls take effect in order, later.
namespace rootecho::ui::store {

enum class State { nothing, saving, saved, failed };
enum class Offline { unavailable, loading, ready, update_waiting, failed };

struct Status {
  State state = State::nothing;
  Offline offline = Offline::loading;
  /// The browser has promised not to clear the store.
  bool persistent = false;
  /// The app runs from the Home Screen.
  bool installed = false;
  /// The project, as it is now, also exists as a file.
  bool downloaded = false;
};

struct StoredProject {
  std::string id;
  std::string name;
  std::string when;
  bool downloaded = false;
};

/// A project to show. An empty document is a new project.
struct Opened {
  std::string document;
  std::string place;
  /// The contents of a project file; empty for a project from the store.
  std::vector<FileRef> members;
};

[[nodiscard]] Status status();
[[nodiscard]] std::optional<Opened> take_opened();
[[nodiscard]] std::optional<std::string> take_problem();

void save(const Project& project);
void save_place(const std::string& place);
void download(const Project& project);

void start_new();
void open(const std::string& id);
void open_file(const FileRef& document, const std::vector<FileRef>& members);
/// Later saves make a new project, and leave the stored one as it is.
void detach();
void remove(const std::string& id);

/// Refreshes `others`.
void list_others();
[[nodiscard]] std::vector<StoredProject> others();

}  // namespace rootecho::ui::store
