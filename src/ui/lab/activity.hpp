#pragma once

#include <memory>

#include "project/lab_link.hpp"
#include "ui/lab/experiment.hpp"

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
  /// Whether a few lines under the pictures are enough on a phone.
  [[nodiscard]] virtual bool has_short_panel() const { return false; }
  /// Changes when the panel should start again from its top.
  [[nodiscard]] virtual int panel_page() const { return 0; }

  /// What Share gives; empty for the student's own scene.
  [[nodiscard]] virtual std::optional<LabLink> link() const { return {}; }
  virtual void open(const LabLink& /*link*/) {}
  /// After every frame of the lab, showing or not: keeps what a killed tab would lose.
  virtual void keep() {}
};

/// `own` is the scene that the student builds.
[[nodiscard]] std::unique_ptr<Activity> make_builder(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_waves(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_scoring(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_stepper(Experiment& own);
[[nodiscard]] std::unique_ptr<Activity> make_lessons();
[[nodiscard]] std::unique_ptr<Activity> make_quiz(const Experiment& own);

}  // namespace rootecho::ui::lab
