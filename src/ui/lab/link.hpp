#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "project/scene.hpp"

/// What follows # in a shared address: `scene=` or `quiz=` and the scene's JSON in base64, or `lesson=` and a number.
namespace rootecho::ui::lab {

struct Link {
  enum class Kind { scene, quiz, lesson };
  Kind kind = Kind::scene;
  rootecho::Scene scene;
  /// From 0.
  int lesson = 0;
};

[[nodiscard]] std::string fragment_of(const Link& link);
/// Empty for a fragment that is not the lab's. A scene that comes back has passed `check`.
[[nodiscard]] Result<std::optional<Link>> read_link(std::string_view fragment, int lesson_count);

}  // namespace rootecho::ui::lab
