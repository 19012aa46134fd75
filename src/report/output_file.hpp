#pragma once

#include "radargram/files.hpp"

namespace rootecho::report {

[[nodiscard]] inline OutputFile text_file(std::string name, std::string_view content) {
  return {std::move(name), Bytes(content.begin(), content.end())};
}

}  // namespace rootecho::report
