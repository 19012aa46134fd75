#pragma once

#include <cstdint>
#include <deque>
#include <string>

#include "project/project.hpp"

namespace rootecho {

/// The project with its earlier and undone values.
class History {
 public:
  [[nodiscard]] const Project& project() const { return current_; }
  /// Changes whenever the project does.
  [[nodiscard]] std::uint64_t revision() const { return revision_; }

  /// Makes `changed` the project, unless nothing differs. Successive changes of one `gesture`, such as a drag or
  /// typing in a field, undo together.
  void commit(Project changed, const std::string& gesture = {});
  void end_gesture() { gesture_.clear(); }
  /// Starts afresh, with nothing to undo.
  void reset(Project opened);

  [[nodiscard]] bool can_undo() const { return !earlier_.empty(); }
  [[nodiscard]] bool can_redo() const { return !undone_.empty(); }
  void undo() { step(earlier_, undone_); }
  void redo() { step(undone_, earlier_); }

 private:
  void step(std::deque<Project>& from, std::deque<Project>& to);

  Project current_;
  std::deque<Project> earlier_;
  std::deque<Project> undone_;
  std::string gesture_;
  std::uint64_t revision_ = 0;
};

}  // namespace rootecho
