#include <algorithm>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "project/pending.hpp"
#include "project/requests/simulation.hpp"

namespace rootecho::cli {
namespace {

std::string scene_path;
std::string output;
std::string solver = "fast";
std::optional<double> cell_m;

Result<Scene> read_scene(Console& console) {
  constexpr std::uint64_t max_bytes = 1 << 20;
  const auto file = one_file(console, scene_path);
  if (!file) return failure(file);
  if (file->size > max_bytes) {
    return failure(ErrorKind::too_large, "a scene is a JSON file of at most 1 MB.", scene_path);
  }
  auto scene = console.read(*file).and_then(
      [](const Bytes& bytes) { return scene_from_json(std::string(bytes.begin(), bytes.end())); });
  if (!scene) return failure(scene, scene_path);
  return scene;
}

Task<Result<std::vector<float>>> solve_line(Console& console, Scene scene) {
  constexpr int traces_per_request = 8;
  const int traces = trace_count(scene.line);
  std::vector<Pending<SolveTraces::Reply>> stretches;
  for (int first = 0; first < traces; first += traces_per_request) {
    const int count = std::min(traces_per_request, traces - first);
    stretches.push_back(ask(console.engine(), SolveTraces{scene, first, count, cell_m}));
  }
  std::vector<float> solved;
  for (auto& stretch : stretches) {
    const auto values = co_await stretch;
    if (!values) co_return failure(values, scene_path);
    solved.insert(solved.end(), values->begin(), values->end());
  }
  co_return solved;
}

bool has_oblique_target(const Scene& scene) {
  return std::ranges::any_of(scene.targets, [](const SceneTarget& target) {
    return target.crossing_deg != SceneTarget{}.crossing_deg || target.dip_fade != 0;
  });
}

Task<Result<void>> simulate(Console& console, const Overrides& /*overrides*/) {
  if (extension_of(output) != "dzt") {
    co_return failure(ErrorKind::bad_setting, "the output's name must end in .dzt; `process` converts it afterwards.");
  }
  if (cell_m && solver != "fdtd") co_return failure(ErrorKind::bad_setting, "--cell needs --solver fdtd.");
  const auto scene = read_scene(console);
  if (!scene) co_return failure(scene);

  WriteSimulation request{.scene = *scene, .file = std::string(file_name(output))};
  if (solver == "fdtd") {
    if (has_oblique_target(*scene)) console.tell(scene_path + ": FDTD ignores crossing_deg and dip_fade.");
    auto solved = co_await solve_line(console, *scene);
    if (!solved) co_return failure(solved);
    request.solved = std::move(*solved);
  }
  const auto files = co_await ask(console.engine(), request, {Urgency::interactive});
  if (!files) co_return failure(files, scene_path);
  co_return console.write(output, files->dzt, false).and_then([&] {
    return write_text(console, std::string(without_extension(output)) + ".truth.csv", files->truth_csv);
  });
}

const Registered<Command> command{{
    .name = "simulate",
    .summary = "Draw the radargram of a scene, with its truth beside it",
    .arguments = {{"SCENE", &scene_path, "A scene in JSON", true},
                  {"-o,--output", &output, "The DZT file; NAME.dzt gets its truth in NAME.truth.csv", true},
                  {"--solver", &solver, "fast unless given; fdtd adds echoes between targets", false, {"fast", "fdtd"}},
                  {"--cell", &cell_m, "FDTD's cell in metres; about a fortieth of a wavelength unless given"}},
    .run = simulate,
}};

}  // namespace
}  // namespace rootecho::cli
