#include "detect/method.hpp"

#include <algorithm>

#include <magic_enum/magic_enum.hpp>

#include "radargram/text.hpp"

namespace rootecho::detect {

Result<Candidates> propose(Method method, Section& section) {
  const auto& detectors = Registered<Detector>::all();
  const auto found = std::ranges::find(detectors, method, &Detector::method);
  if (found == detectors.end()) {
    return failure(ErrorKind::bad_setting,
                   text("\"{}\" is no way to search a line. Choose another method.", magic_enum::enum_name(method)));
  }
  return found->propose(section);
}

}  // namespace rootecho::detect
