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

Result<std::optional<Candidates>> network_proposals(Section& section) {
  Result<Candidates> candidates = propose(Method::segment, section);
  if (candidates) return std::move(*candidates);
  if (candidates.error().kind == ErrorKind::cancelled) return failure(candidates);
  section.warnings.push_back("The network is not available, so targets were found without it: " +
                             candidates.error().cause);
  return std::nullopt;
}

}  // namespace rootecho::detect
