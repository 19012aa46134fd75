#include "project/requests/simulation.hpp"

#include "engine/engine.hpp"
#include "formats/export.hpp"
#include "process/pipeline.hpp"
#include "report/truth_table.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/fdtd.hpp"
#include "simulate/instrument.hpp"
#include "simulate/section.hpp"

namespace rootecho::engine {
namespace {

Result<Radargram> recorded_line(Engine& engine, const Scene& scene, const std::vector<float>& solved) {
  if (const auto checked = check(scene); !checked) return failure(checked);
  const auto timer = engine.timed("simulate");
  if (solved.empty()) return simulate::fast_radargram(scene);

  Radargram radargram = simulate::blank_radargram(scene);
  if (solved.size() != radargram.values.size()) {
    return failure(ErrorKind::internal, "the solved traces belong to another line; solve the scene again.");
  }
  radargram.values = solved;
  simulate::apply_instrument(scene, radargram);
  return radargram;
}

Result<SimulateLine::Reply> simulate_line(Engine& engine, const SimulateLine& request) {
  const Scene& scene = request.scene;
  const auto by_recipe = [&](Radargram radargram) -> Result<Radargram> {
    if (request.recipe == "none") return radargram;
    const Settings known{.permittivity = scene.soil.permittivity, .time_zero_ns = time_zero_ns(scene.antenna)};
    return process::processed(std::move(radargram), request.recipe, known);
  };
  return recorded_line(engine, scene, request.solved).and_then(by_recipe).transform([&](Radargram radargram) {
    SimulateLine::Reply reply{std::move(radargram), simulate::truth_of(scene), simulate::section_depth_m(scene),
                              simulate::stones_of(scene)};
    for (std::size_t layer = 0; layer < scene.soil.layers.size(); ++layer) {
      std::vector<double>& depths_m = reply.layer_depths_m.emplace_back();
      for (int trace = 0; trace < trace_count(scene.line); ++trace) {
        depths_m.push_back(simulate::layer_depth_m(scene, layer, trace * scene.line.trace_spacing_m));
      }
    }
    return reply;
  });
}

Result<std::vector<float>> solve_traces(Engine& engine, const SolveTraces& request) {
  const auto timer = engine.timed("simulate");
  return check(request.scene).and_then([&] {
    return simulate::fdtd_traces(request.scene, request.first, request.count, request.cell_m);
  });
}

Result<WaveFilm> film_waves(Engine& /*engine*/, const FilmWaves& request) {
  return check(request.scene).and_then([&] {
    return simulate::film_waves(request.scene, request.position_m, request.frames);
  });
}

Result<WriteSimulation::Reply> write_simulation(Engine& engine, const WriteSimulation& request) {
  auto radargram = recorded_line(engine, request.scene, request.solved);
  if (!radargram) return failure(radargram);
  // A real instrument does not know its time zero, so the file must not give it away.
  radargram->axes.start_ns = 0;
  return formats::export_whole(StoredTraces(std::move(*radargram)), "dzt").transform([&](Bytes dzt) {
    return WriteSimulation::Reply{std::move(dzt), report::truth_table(request.file, simulate::truth_of(request.scene))};
  });
}

Result<Scene> read_scene(Engine& engine, const ReadScene& request) {
  constexpr std::uint64_t largest_file = 1 << 20;
  auto scene = engine.host().read_all(request.file, largest_file).and_then([](const Bytes& bytes) {
    return scene_from_json(std::string(bytes.begin(), bytes.end()));
  });
  if (!scene) return failure(scene, request.file.path);
  return scene;
}

const std::array registered{handles(simulate_line), handles(solve_traces), handles(film_waves),
                            handles(write_simulation), handles(read_scene)};

}  // namespace
}  // namespace rootecho::engine
