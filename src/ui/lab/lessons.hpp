#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "ui/lab/knobs.hpp"

/// The lessons as data; lesson_player.cpp plays them.
namespace rootecho::ui::lab {

/// What is drawn over a step's pictures. Each is of the scene's first target.
enum class Aid {
  none,
  /// The path from the antenna to the target, and where its echo lands.
  ray,
  /// The hyperbola that the target had when the step began.
  first_curve,
  /// The hyperbola of a velocity that the student sets with a slider.
  guessed_curve,
  /// The times of the echoes from its top and its far side.
  both_sides,
};

/// What the student has done so far.
struct Attempt {
  const Experiment& experiment;
  const Scene& scene;
  const SceneTarget& target;
  double guessed_m_per_ns = 0;
};

/// A processing step with a switch of its own.
struct Switch {
  std::string_view label;
  std::string_view recipe_when_on;
};

struct LessonStep {
  std::string_view words;
  /// What to try, when that is done, and what it shows.
  std::string_view task;
  bool (*is_done)(const Attempt&) = nullptr;
  std::string_view finding;

  /// It has at least one target.
  Scene scene;
  std::vector<Knob> knobs;
  Showing showing;
  Aid aid = Aid::none;
  std::string_view recipe = echoes_only;
  /// Where there is one, turning it on is the task.
  std::optional<Switch> processing;
  /// Keeps one value of the scene in step with another.
  void (*couple)(Scene&) = nullptr;
};

struct Answer {
  std::string_view words;
  /// Why it is right or wrong.
  std::string_view reason;
  bool right = false;
};

struct Lesson {
  std::string_view title;
  std::string_view summary;
  std::string_view icon;
  std::vector<LessonStep> steps;
  /// It ends the lesson, beside the last step's pictures.
  std::string_view question;
  std::vector<Answer> answers;
};

[[nodiscard]] const std::vector<Lesson>& lessons();

}  // namespace rootecho::ui::lab
