#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "project/names.hpp"
#include "project/pending.hpp"
#include "project/requests/tree_simulation.hpp"

namespace rootecho::cli {
namespace {

TreeScene scene;
std::string pattern = "rings";
std::optional<double> stones;
std::string output;
std::optional<double> frequency_mhz;

Task<Result<void>> simulate_tree(Console& console, const Overrides& /*overrides*/) {
  scene.pattern = named<SurveyPattern>(pattern);
  scene.frequency_mhz = frequency_mhz.value_or(scene.frequency_mhz);
  scene.stoniness = stones.value_or(scene.stoniness);
  const auto files = co_await ask(console.engine(), SimulateTree{scene});
  co_return files.and_then([&](const std::vector<OutputFile>& all) { return write_files(console, output, all); });
}

const Registered<Command> command{{
    .name = "simulate-tree",
    .summary = "Grow a root system, and write the lines of its survey with their layout and the truth",
    .arguments = {{"-o,--output", &output, "The folder to write to", true},
                  {"--seed", &scene.seed, "Decides the roots, the soil and the noise"},
                  {"--pattern", &pattern, "How the lines are laid", false, {"rings", "grid", "parallel"}},
                  {"--lines", &scene.lines, "How many lines; 8 unless given"},
                  {"--roots", &scene.main_roots, "How many roots leave the trunk; 8 unless given"},
                  {"--spacing", &scene.spacing_m, "Between lines, m; 0.4 unless given, or 0.25 for parallel ones"},
                  {"--antenna", &frequency_mhz, "The centre frequency, MHz; 900 unless given"},
                  {"--soil", &scene.permittivity, "The permittivity; from 5 to 9 unless given"},
                  {"--stones", &stones, "Multiplies the number of stones: 0 is clean soil; 1 unless given"}},
    .run = simulate_tree,
}};

}  // namespace
}  // namespace rootecho::cli
