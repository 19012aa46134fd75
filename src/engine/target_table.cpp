#include "report/target_table.hpp"

#include "engine/engine.hpp"

namespace rootecho::engine {
namespace {

Result<std::string> write_targets(Engine& /*engine*/, const WriteTargets& request) {
  return report::target_table(request.lines);
}

const auto registered = handles(write_targets);

}  // namespace
}  // namespace rootecho::engine
