#pragma once

#include <memory>

#include "ui/lab/experiment.hpp"
#include "ui/lab/link.hpp"

namespace rootecho::ui::lab {

/// One of the things to do in the lab.
class Activity {
 public:
  virtual ~Activity() = default;
  virtual void draw_pictures(App& app, const ImRect& area) = 0;
  /// In a column that scrolls.
  virtual void draw_panel(App& app) = 0;
  /// One row of buttons, which stays in sight under the panel.
  [[nodiscard]] virtual bool has_footer() const { return false; }
  virtual void draw_footer(App& /*app*/) {}
  /// Changes when the panel should start again from its top.
  [[nodiscard]] virtual int panel_page() const { return 0; }

  /// What Share gives; empty for the student's own scene.
  [[nodiscard]] virtual std::optional<Link> link() const { return {}; }
  virtual void open(const Link& /*link*/) {}
};

/// `own` is the scene that the student builds.
[[nodiscard]] std::unique_ptr<Activity> make_builder(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_waves(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_scoring(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_stepper(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_lessons();
[[nodiscard]] std::unique_ptr<Activity> make_quiz(const Experiment& own);

}  // namespace rootecho::ui::lab
