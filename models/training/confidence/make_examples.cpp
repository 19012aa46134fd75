// confidence_examples FOLDER COUNT SEED [lines]: searches random scenes without the network, and writes each
// candidate's clues (clues.csv) and the true targets (truth.csv). With "lines" it keeps the radar files too.

#include <fstream>
#include <iostream>

#include <magic_enum/magic_enum.hpp>

#include "detect/sighting.hpp"
#include "formats/export.hpp"
#include "radargram/text.hpp"
#include "radargram/units.hpp"
#include "scenes.hpp"
#include "simulate/section.hpp"
#include "support/data_paths.hpp"
#include "support/lines.hpp"

namespace rootecho::training {
namespace {

using testing::value_of;

const std::array<SceneAntenna, 3> antennas{{{400, 0.16}, {900, 0.06}, {1600, 0.04}}};

class NoNetworks final : public Networks {
  Result<std::vector<Tensors>> run(const std::string& /*model*/, const std::vector<Tensors>& /*passes*/) override {
    return failure(ErrorKind::unsupported, "the clues are weighed without it.");
  }
};

void write_clues(std::ostream& table, const std::string& name, Radargram line) {
  const process::Prepared prepared = value_of(process::prepare(std::move(line)));
  NoNetworks networks;
  detect::Section section{prepared.cleaned, prepared.raw, false, networks};
  for (const detect::Sighting& sighting : value_of(detect::search(section, Method::automatic)).sightings) {
    table << text("{},{:.2f},{:.2f}", name, sighting.target.apex.trace, sighting.target.apex.sample);
    for (const double clue : sighting.clues.values) table << text(",{:.4f}", clue);
    table << '\n';
  }
}

void write_truth(std::ostream& table, const std::string& name, const Scene& scene) {
  const double period_ns = 1000 / scene.antenna.frequency_mhz;
  const double wavelength_m = velocity_from_permittivity(scene.soil.permittivity) * period_ns;
  for (const SceneTruth& truth : simulate::truth_of(scene)) {
    table << text("{},{:.4f},{:.4f},{:.2f},{:.2f},{:.2f},{:.2f}\n", name, truth.target.position_m, truth.target.depth_m,
                  truth.apex.trace, truth.apex.sample, wavelength_m / scene.line.trace_spacing_m,
                  period_ns * scene.line.samples / scene.line.time_window_ns);
  }
}

void make_examples(const std::filesystem::path& folder, int count, int seed, bool keep_lines) {
  std::vector<process::Prepared> real_ground;
  for (const char* file : {"field/gssi/FILE____032.DZT", "field/gssi/FILE____238.DZT"}) {
    real_ground.push_back(value_of(process::prepare(testing::load_line(testing::shared_data_path(file)))));
  }
  std::filesystem::create_directories(folder);
  std::ofstream clues(folder / "clues.csv"), truth(folder / "truth.csv");
  clues << "file,trace,sample";
  for (const std::string_view clue : magic_enum::enum_names<detect::Clue>()) clues << ',' << clue;
  clues << '\n';
  truth << "file,position_m,depth_m,trace,sample,traces_per_wavelength,samples_per_period\n";

  Random random(seed);
  for (int index = 0; index < count; ++index) {
    const Scene scene = random_scene(random, antennas[index % antennas.size()]);
    if (!check(scene)) continue;
    // The folder's name is the antenna separation, which a DZT file does not hold.
    const std::string name = text("{}/{}.dzt", scene.antenna.separation_m, index);
    const Radargram line = recorded(random, scene, real_ground);
    write_truth(truth, name, scene);
    write_clues(clues, name, line);
    if (!keep_lines) continue;
    const Bytes bytes = value_of(formats::export_whole(StoredTraces(line), "dzt"));
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary)
        .write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  }
}

}  // namespace
}  // namespace rootecho::training

int main(int count, char** arguments) try {
  if (count < 4) throw std::runtime_error("usage: confidence_examples FOLDER COUNT SEED [lines]");
  rootecho::training::make_examples(arguments[1], std::stoi(arguments[2]), std::stoi(arguments[3]), count > 4);
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
