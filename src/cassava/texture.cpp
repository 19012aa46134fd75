#include "cassava/texture.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "cassava/dips.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::cassava {
namespace {

/// In squared grey levels: about what rounding adds. It keeps ratios and logarithms finite.
constexpr float faintest_energy = 0.1F;
constexpr int inner_columns = plant_window_columns - 2;

float log_of(float energy) { return std::log(energy + faintest_energy); }

float median_of(const auto& line) { return static_cast<float>(median(std::vector<float>(line.begin(), line.end()))); }

/// `measure` of each slice, side by side.
Lines for_each_slice(const Block& block, const auto& measure) {
  Lines profiles(plant_window_columns, block.slices());
  for (int slice = 0; slice < block.slices(); ++slice) profiles.col(slice) = measure(block.slice(slice));
  return profiles;
}

/// The second difference along the row.
auto roughness(const Block& echo) {
  const Lines& values = echo.values;
  return values.topRows<inner_columns>() + values.bottomRows<inner_columns>() - 2 * values.middleRows<inner_columns>(1);
}

/// The level of one kind of energy, and how much of it lies in the middle quarter of the window.
void add_energy(std::string_view kind, const Eigen::ArrayXf& profile, Measures& found) {
  constexpr int core_columns = plant_window_columns / 4;
  const float level = log_of(profile.mean());
  found.add(level, "Log {},", kind);
  found.add(log_of(profile.segment((profile.size() - core_columns) / 2, core_columns).mean()) - level,
            "Log {} at the plant,", kind);
}

void add_energies(const Block& echo, float energy, Measures& found) {
  const auto add_part = [&](std::string_view kind, const Eigen::ArrayXf& profile) {
    add_energy(kind, profile, found);
    found.add(log_of(profile.mean()) - std::log(energy), "Log share of {},", kind);
  };
  const Lines& values = echo.values;
  const Eigen::Index rows = echo.rows, deeper = values.cols() - 2 * rows, edge = rows / 3;
  const auto across = [&](const auto& slice) {
    return mean_line((slice.rightCols(rows - 2) - slice.leftCols(rows - 2)).square());
  };
  const auto near_edge = [&](const auto& slice) { return mean_line(slice.leftCols(edge).square()); };
  const auto far_edge = [&](const auto& slice) { return mean_line(slice.rightCols(edge).square()); };
  add_part("change along", mean_line((values.bottomRows<inner_columns>() - values.topRows<inner_columns>()).square()));
  add_part("change across", mean_line(for_each_slice(echo, across)));
  add_part("change in depth", mean_line((values.rightCols(deeper) - values.leftCols(deeper)).square()));
  add_part("noise", mean_line(roughness(echo).square()));
  add_part("common energy",
           mean_line(for_each_slice(echo, [](const auto& slice) { return mean_line(slice); }).square()));
  add_part("near energy", mean_line(for_each_slice(echo, near_edge)));
  add_part("far energy", mean_line(for_each_slice(echo, far_edge)));
}

/// Of the energy that stands out from the window's median.
void add_extent(const Profile& profile, Measures& found) {
  const float usual = median_of(profile) + faintest_energy;
  const Profile excess = (profile - usual).max(0) + faintest_energy, weights = excess / excess.sum();
  const Profile columns = Profile::LinSpaced(0, plant_window_columns - 1);
  found.add(std::sqrt((weights * (columns - (weights * columns).sum()).square()).sum()), "Echo width (px),");
  found.add((excess / usual).min(1).mean(), "Echo area,");
  found.add(log_of(profile.maxCoeff()) - std::log(usual), "Log echo peak,");
}

void add_correlations(const Block& echo, float energy, Measures& found) {
  for (const int lag : {1, 2, 3, 5}) {
    const auto products = [&](const auto& slice) {
      return mean_line(slice.leftCols(echo.rows - lag) * slice.rightCols(echo.rows - lag));
    };
    found.add(mean_of(for_each_slice(echo, products)) / energy, "Correlation across, lag {},", lag);
  }
  for (const int lag : {2, fewest_texture_slices - 1}) {
    const int lines = (echo.slices() - lag) * echo.rows;
    found.add(mean_of(echo.values.leftCols(lines) * echo.values.rightCols(lines)) / energy,
              "Correlation in depth, lag {},", lag);
  }
}

/// How the energy is shared between lanes from one edge of the strip to the other.
void add_lanes(const Block& echo, float energy, Measures& found) {
  constexpr int lanes = 7;
  for (int lane = 0; lane < lanes; ++lane) {
    const int first = lane * echo.rows / lanes, width = (lane + 1) * echo.rows / lanes - first;
    const auto squares = [&](const auto& slice) { return mean_line(slice.middleCols(first, width).square()); };
    found.add(log_of(mean_of(for_each_slice(echo, squares))) - std::log(energy), "Log lane share, lane {},", lane + 1);
  }
}

/// The energy of each octave along the row, by Haar's wavelet.
void add_spectrum(const Block& echo, Measures& found) {
  std::array<float, 6> levels{};
  Eigen::ArrayXf smooth = echo.values.reshaped();
  for (float& level : levels) {
    const auto pairs = smooth.reshaped(2, smooth.size() / 2);
    level = log_of(((pairs.row(0) - pairs.row(1)) / 2).square().mean());
    smooth = ((pairs.row(0) + pairs.row(1)) / 2).transpose().eval();
  }
  const double usual = mean(levels);
  for (std::size_t octave = 0; octave < levels.size(); ++octave) {
    found.add(levels[octave], "Log spectrum, {} px,", 2 << octave);
    found.add(levels[octave] - usual, "Log share of the spectrum, {} px,", 2 << octave);
  }
}

void add_distribution(const Block& echo, float energy, Measures& found) {
  const auto jitter = mean_line(roughness(echo).abs());
  found.add(log_of(median_of(jitter)), "Log jitter,");
  found.add(log_of(jitter.mean()) - log_of(median_of(jitter)), "Log jitter in bursts,");
  found.add(mean_of(echo.values.cube()) / std::pow(energy, 1.5F), "Skewness,");
  found.add(std::log1p(mean_of(echo.values.square().square()) / (energy * energy)), "Log kurtosis,");
}

/// The layers that the other measures leave out: what is the same all along the window.
void add_layers(const Block& raw, float energy, Measures& found) {
  const Eigen::ArrayXXf levels = raw.values.colwise().mean().reshaped(raw.rows, raw.slices());
  const float ringing = (levels.colwise() - levels.rowwise().mean()).square().mean();
  found.add(levels.mean(), "Mean grey,");
  found.add(log_of(ringing), "Log layer energy,");
  found.add(log_of(ringing) - std::log(ringing + energy), "Log share of layers,");
  found.add(log_of(ringing + energy), "Log energy with layers,");
  found.add(log_of((levels.rowwise() - levels.colwise().mean()).square().mean()), "Log layer tilt,");
}

}  // namespace

void add_texture(const Block& raw, Measures& found) {
  add_dips(raw, found);
  const Block echo = without_layers(raw);
  const Profile profile = mean_line(echo.values.square());
  const float energy = profile.mean() + faintest_energy;
  add_energy("energy", profile, found);
  add_energies(echo, energy, found);
  add_extent(profile, found);
  add_correlations(echo, energy, found);
  add_lanes(echo, energy, found);
  add_spectrum(echo, found);
  add_distribution(echo, energy, found);
  add_layers(raw, energy, found);
}

}  // namespace rootecho::cassava
