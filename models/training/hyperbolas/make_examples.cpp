// Writes the examples that train.py learns from, through the engine's own preprocessing.
// Usage: hyperbolas_examples DATA OUT SET COUNT SEED

#include <fstream>
#include <iostream>
#include <stdexcept>
#include <utility>

#include "clutter.hpp"
#include "detect/network/planes.hpp"
#include "real.hpp"
#include "scenes.hpp"

namespace rootecho::training {
namespace {

namespace fs = std::filesystem;

std::vector<Image> recorded_textures(const fs::path& data) {
  std::vector<Image> textures;
  for (const Real& ground : read_empty_ground(data)) {
    const double samples = ground.scale.samples * detect::network::rows_per_period / rows_per_ns;
    const Image texture = detect::network::resampled(ground.image, {ground.scale.traces, samples});
    // The top holds the direct wave, and in the pictures also tick marks.
    textures.push_back(evened(texture.bottomRows(texture.rows() * 4 / 5)));
  }
  return textures;
}

void write_scenes(std::ostream& file, Random& random, const fs::path& data, int count) {
  constexpr int scenes_per_site = 40, scenes_per_full_wave_soil = 4000;
  const std::vector<Image> recorded = recorded_textures(data);
  std::vector<Image> full_wave;
  for (int done = 0; done < count; done += scenes_per_full_wave_soil) full_wave.push_back(full_wave_texture(random));
  for (int done = 0; done < count; done += scenes_per_site) {
    const Site site = random_site(random);
    const Textures textures{random.chance(0.25) ? one_of(random, full_wave) : soil_texture(random, site), recorded};
    for (int scene = 0; scene < scenes_per_site; ++scene) write(file, random_scene(random, site, textures));
  }
}

void write_varied(std::ostream& file, Random& random, const std::vector<Real>& reals, int count, double most_stretch,
                  double picture_share) {
  for (int index = 0; index < count; ++index) {
    write(file, varied(random, reals[index % reals.size()], most_stretch, random.chance(picture_share)));
  }
}

/// Only the plain, shallow hyperbolas of the walls have boxes. Where one is shown as a recording, so that recordings
/// too gain from real bars, what lies deeper is neither asked for nor forbidden.
void write_walls(std::ostream& file, Random& random, const std::vector<Real>& walls, int count) {
  for (int index = 0; index < count; ++index) {
    Example example = varied(random, walls[index % walls.size()], 1.7, random.chance(0.88));
    const auto columns = static_cast<double>(example.image.cols()), rows = static_cast<double>(example.image.rows());
    if (!example.picture) example.labels.push_back({.role = Role::ignored, .box = {0, 0.45 * rows, columns, rows}});
    write(file, example);
  }
}

/// One line an encoding: the plane of each channel, or -1.
void write_encodings(std::ostream& file) {
  for (const auto& encoding : detect::network::encodings) {
    for (const auto plane : encoding) file << (plane ? std::to_underlying(*plane) : -1) << ' ';
    file << std::to_underlying(detect::network::Plane::recorded) << '\n';
  }
}

void write_set(const fs::path& data, std::ostream& file, std::string_view set, int count, Random random) {
  const fs::path labelled = data / "labelled";
  if (set == "encodings") {
    write_encodings(file);
  } else if (set == "scenes") {
    write_scenes(file, random, data, count);
  } else if (set == "walls") {
    write_walls(file, random, read_pictures(labelled / "p-gpr/train/images", Role::boxed, 0.45), count);
  } else if (set == "bars") {
    write_varied(file, random, read_pictures(labelled / "rebar/images", Role::boxed, 0.36), count, 2, 0.3);
  } else if (set == "utilities") {
    write_varied(file, random, read_pictures(labelled / "utilities/images", Role::somewhere, 0), count, 1.8, 0.3);
  } else if (set == "empty") {
    write_varied(file, random, read_empty_ground(data), count, 2.5, 0.15);
  } else {
    throw std::runtime_error("no such set");
  }
}

}  // namespace
}  // namespace rootecho::training

int main(int count, char** arguments) try {
  if (count != 6) throw std::runtime_error("usage: hyperbolas_examples DATA OUT SET COUNT SEED");
  std::ofstream file;
  file.exceptions(std::ios::failbit | std::ios::badbit);
  file.open(arguments[2], std::ios::binary);
  rootecho::training::write_set(arguments[1], file, arguments[3], std::stoi(arguments[4]),
                                rootecho::Random(std::stoi(arguments[5])));
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
