#include "engine/engine.hpp"

#include <algorithm>

#include "radargram/text.hpp"

namespace rootecho::engine {

Result<std::string> Engine::answer(std::string_view name, std::string request) {
  const auto& handlers = Registered<Handler>::all();
  const auto handler = std::ranges::find(handlers, name, &Handler::name);
  if (handler == handlers.end()) return failure(ErrorKind::internal, text("the engine has no request '{}'.", name));
  try {
    return handler->answer(*this, std::move(request));
  } catch (const std::bad_alloc&) {
    return failure(ErrorKind::too_large, "there is not enough memory for this; try a shorter line or fewer files.");
  } catch (const std::exception& fault) {
    return failure(ErrorKind::internal, text("RootEcho has a fault ({}: {}); please report it.", name, fault.what()));
  }
}

}  // namespace rootecho::engine
