#include "ui/lab/link.hpp"

#include <cereal/external/base64.hpp>

#include "radargram/text.hpp"

namespace rootecho::ui::lab {
namespace {

/// More than the largest scene needs.
constexpr std::size_t longest_fragment = 100'000;

std::unexpected<Error> bad_link(std::string_view cause) {
  return failure(ErrorKind::unreadable, text("this link cannot be opened, and may have been cut short: {}", cause));
}

}  // namespace

std::string fragment_of(const Link& link) {
  if (link.kind == Link::Kind::lesson) return text("lesson={}", link.lesson + 1);
  const std::string json = scene_to_json(link.scene);
  return (link.kind == Link::Kind::quiz ? "quiz=" : "scene=") +
         cereal::base64::encode(reinterpret_cast<const unsigned char*>(json.data()), json.size());
}

Result<std::optional<Link>> read_link(std::string_view fragment, int lesson_count) {
  const std::size_t equals = fragment.find('=');
  const std::string_view key = fragment.substr(0, equals), value = fragment.substr(equals + 1);
  if (key == "lesson") {
    for (int lesson = 0; lesson < lesson_count; ++lesson) {
      if (value == std::to_string(lesson + 1)) return Link{.kind = Link::Kind::lesson, .lesson = lesson};
    }
    return bad_link(text("the lessons are numbered from 1 to {}.", lesson_count));
  }
  if (key != "scene" && key != "quiz") return std::nullopt;
  if (fragment.size() > longest_fragment) return failure(ErrorKind::too_large, "this link is too long to be a scene.");
  auto scene = scene_from_json(cereal::base64::decode(std::string(value)));
  if (!scene) return bad_link(scene.error().cause);
  return Link{key == "quiz" ? Link::Kind::quiz : Link::Kind::scene, std::move(*scene)};
}

}  // namespace rootecho::ui::lab
