#include "project/json.hpp"
#include "project/scene.hpp"

namespace rootecho {

Result<Scene> scene_from_json(std::string_view words) {
  Scene scene;
  return parse_json(words)
      .and_then([&](const Json& json) { return read_json(json, scene); })
      .and_then([&] { return check(scene); })
      .transform([&] { return std::move(scene); });
}

std::string scene_to_json(const Scene& scene, int indent) { return json_text(as_json(scene), indent); }

}  // namespace rootecho
