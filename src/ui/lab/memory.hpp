#pragma once

#include <optional>
#include <string>
#include <vector>

#include "project/lab_link.hpp"
#include "radargram/target.hpp"

/// What the lab keeps in the browser. It belongs to the device, not to a project.
namespace rootecho::ui::lab {

struct BuildMemory {
  std::optional<rootecho::Scene> scene;
  /// The last scene of the student's own that another replaced.
  std::optional<rootecho::Scene> set_aside;
};

struct LessonMemory {
  int lesson = 0;
  /// A step, or the question after the last.
  int page = 0;
  bool choosing = true;
  std::vector<int> finished;
};

struct QuizMemory {
  /// As the fragment of its link, which does not show the answer. Empty before the first quiz.
  std::string quiz;
  /// Whether it came by a link, as it does to a class.
  bool given = false;
  std::vector<Target> picks;
  /// How far along the line a finger may have missed, on the screen of the picks.
  double finger_m = 0;
  bool revealed = false;
};

struct TabMemory {
  int tab = 0;
};

/// Starts as it was last kept, or else with its defaults.
template <class Memory>
class Remembered : public Memory {
 public:
  explicit Remembered(std::string name);
  /// Writes only what has changed, and not during a drag.
  void keep();

 private:
  std::string name_;
  std::string kept_;
};

}  // namespace rootecho::ui::lab
