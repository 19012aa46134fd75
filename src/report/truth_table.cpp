#include "report/truth_table.hpp"

#include <magic_enum/magic_enum.hpp>

#include "report/csv.hpp"

namespace rootecho::report {

std::string truth_table(std::string_view file, std::span<const SceneTruth> truth) {
  constexpr int decimals = 5;
  CsvWriter csv({"file", "position_m", "depth_m", "radius_m", "material", "permittivity", "conductivity_s_per_m"});
  for (const SceneTruth& entry : truth) {
    const SceneTarget& target = entry.target;
    csv.words(file)
        .number(target.position_m, decimals)
        .number(target.depth_m, decimals)
        .number(target.radius_m, decimals)
        .words(magic_enum::enum_name(target.material))
        .number(target.permittivity, 2)
        .number(target.conductivity_s_per_m, decimals);
  }
  return csv.content();
}

}  // namespace rootecho::report
