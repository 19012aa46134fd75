#include "cli/console.hpp"

#include <algorithm>

namespace rootecho::cli {

void Console::refuse(const Error& error) {
  tell("rootecho: " + error.message());
  status_ = std::max(status_, error.kind == ErrorKind::bad_setting ? 2 : 1);
}

}  // namespace rootecho::cli
