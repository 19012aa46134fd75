#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "project/scene.hpp"

/// What follows # in an address that the lab shares. It is kept short, so that its QR code can be read from the back
/// of a room. See docs/lab.md.
namespace rootecho {

enum class QuizLevel { easy, medium, hard };

/// All that a generated quiz is made from.
struct QuizCode {
  QuizLevel level = QuizLevel::easy;
  int number = 0;
};

struct LabLink {
  enum class Kind { scene, quiz, lesson };
  Kind kind = Kind::scene;
  /// For a scene, and for a quiz without a code.
  Scene scene;
  std::optional<QuizCode> code;
  /// From 0.
  int lesson = 0;
};

[[nodiscard]] std::string fragment_of(const LabLink& link);
/// Empty for a fragment that is not the lab's. A scene that comes back has passed `check`.
[[nodiscard]] Result<std::optional<LabLink>> read_link(std::string_view fragment, int lesson_count);

}  // namespace rootecho
