#include "cassava/sample.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "cassava/plant_table.hpp"
#include "cassava/scan_files.hpp"
#include "formats/pixels.hpp"
#include "radargram/random.hpp"
#include "radargram/text.hpp"

namespace rootecho::cassava {
namespace {

constexpr int columns = 960, rows = 14, slices = deepest_measured_slice;
constexpr int first_plant_column = 85, plant_spacing = 131;
constexpr int sample_scans = 6;
constexpr std::array genotype_volumes{3.6, 2.2, 0.9};
constexpr double period_slices = 9;
constexpr double radians_per_slice = 2 * std::numbers::pi / period_slices;

/// Grey levels about zero, indexed (column, slice * rows + row).
using Echoes = Eigen::ArrayXXf;

std::size_t genotype_of(int scan) { return static_cast<std::size_t>(scan) % genotype_volumes.size(); }

/// The surface's echo, ringing downwards and rising and falling with the ground.
Echoes layers(Random& random) {
  constexpr double surface_grey = 130, ringing_grey = 5, fading_slices = 9;
  const Eigen::ArrayXf along = Eigen::ArrayXf::LinSpaced(columns, 0, columns - 1);
  Echoes echoes(columns, slices * rows);
  for (int row = 0; row < rows; ++row) {
    Eigen::ArrayXf phase = Eigen::ArrayXf::Constant(columns, random.uniform(0, 3));
    for (const float wavelength : {310.0F, 120.0F, 47.0F, 19.0F}) {
      const float height = std::sqrt(wavelength) * random.uniform(0.01, 0.05);
      phase += height * ((along + random.uniform(0, columns)) * (2 * std::numbers::pi / wavelength)).sin();
    }
    for (int slice = 0; slice < slices; ++slice) {
      const float grey = surface_grey * std::exp(-slice / fading_slices) + ringing_grey;
      echoes.col(slice * rows + row) = grey * (phase + slice * radians_per_slice).cos();
    }
  }
  return echoes;
}

void add_root(Echoes& echoes, const Eigen::Array3d& root, double grey) {
  constexpr double slices_per_column = 0.9, slices_per_row = 2.5, beam_columns = 22;
  constexpr int reach_columns = 45;
  const int first_column = std::max<int>(0, root.x() - reach_columns);
  const int end_column = std::min<int>(columns, root.x() + reach_columns);
  for (int row = 0; row < rows; ++row) {
    for (int column = first_column; column < end_column; ++column) {
      const double arrival =
          std::hypot(root.z(), (column - root.x()) * slices_per_column, (row - root.y()) * slices_per_row);
      const double strength = grey * std::exp(-std::pow((column - root.x()) / beam_columns, 2));
      const int end_slice = std::min<int>(slices, arrival + 2 * period_slices);
      for (int slice = arrival + 1; slice < end_slice; ++slice) {
        const float delay = slice - arrival;
        const float envelope = delay * (2 * period_slices - delay) / (period_slices * period_slices);
        echoes(column, slice * rows + row) += strength * envelope * std::sin(delay * radians_per_slice);
      }
    }
  }
}

Stack sample_stack(int scan, Side side) {
  constexpr double roots_per_volume = 2, root_grey = 14, noise_grey = 1.5, no_echo_grey = 128;
  Random random(2 * static_cast<std::uint32_t>(scan) + std::to_underlying(side));
  Echoes echoes = layers(random);
  for (const SimulatedPlant& plant : sample_plants(scan)) {
    const int column = side == Side::left ? plant.column : columns - 1 - plant.column;
    for (int root = 0; root < 1 + roots_per_volume * plant.volume; ++root) {
      const Eigen::Array3d place{random.normal(column, 8), random.uniform(0, rows),
                                 plant.apex_slice + random.uniform(0, 14)};
      add_root(echoes, place, root_grey);
    }
  }
  Stack stack{columns, rows, {1, slices}};
  stack.pixels.reserve(echoes.size());
  for (const float echo : echoes.reshaped())
    stack.pixels.push_back(std::clamp(no_echo_grey + echo + random.uniform(-noise_grey, noise_grey), 0.0, 255.0));
  return stack;
}

}  // namespace

std::array<SimulatedPlant, plants_per_scan> sample_plants(int scan) {
  Random random(~static_cast<std::uint32_t>(scan));
  const int apex_slice = random.integer(18, 28);
  std::array<SimulatedPlant, plants_per_scan> plants;
  for (int index = 0; index < plants_per_scan; ++index) {
    const double volume = genotype_volumes[genotype_of(scan)] * random.uniform(0.55, 1.45);
    plants[index] = {first_plant_column + index * plant_spacing + random.integer(-12, 12), apex_slice,
                     std::round(10 * volume) / 10};
  }
  return plants;
}

Scan sample_scan(int scan) { return {.sides = {sample_stack(scan, Side::left), sample_stack(scan, Side::right)}}; }

CassavaTrial sample_trial() {
  // The shipped model knows only real soil.
  CassavaTrial trial{.recalibrated = true};
  for (int scan = 0; scan < sample_scans; ++scan) {
    const std::string name = text("simulated-{}", scan + 1);
    trial.scans.push_back({.name = name, .sample = scan});
    int number = 0;
    for (const SimulatedPlant& plant : sample_plants(scan)) {
      ++number;
      trial.plants.push_back({.id = plant_id(name, Side::left, number),
                              .scan = name,
                              .number = number,
                              .genotype = text("Simulated {:c}", 'A' + genotype_of(scan))});
      trial.harvest.emplace_back(trial.plants.back()).volume = plant.volume;
    }
  }
  return trial;
}

std::vector<OutputFile> sample_pictures() {
  std::vector<OutputFile> files;
  for (const CassavaScan& scan : sample_trial().scans) {
    for (const Side side : both_sides) {
      const Stack stack = sample_stack(*scan.sample, side);
      for (int number = 1; number <= slices; ++number) {
        const std::uint8_t* greys = stack.slice(number).data();
        files.push_back({scan.name + "/" + slice_file_name({scan.name, side, number}),
                         formats::encode_png({columns, rows, 1, Bytes(greys, greys + columns * rows)})});
      }
    }
  }
  return files;
}

}  // namespace rootecho::cassava
