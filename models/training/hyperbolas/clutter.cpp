#include "clutter.hpp"

#include <algorithm>
#include <numbers>

#include "simulate/fdtd.hpp"

namespace rootecho::training {
namespace {

constexpr Eigen::Index strip_columns = 420, strip_rows = 28 * rows_per_ns;

Eigen::Index mirrored(Eigen::Index index, Eigen::Index count) {
  const Eigen::Index folded = index % (2 * count);
  return folded < count ? folded : 2 * count - 1 - folded;
}

void add_reflector(Random& random, Image& image, const Eigen::ArrayXf& wavelet, const Eigen::ArrayXf& rows, bool ends) {
  const auto columns = static_cast<double>(image.cols());
  const double middle = random.uniform(0, columns), reach = ends ? log_uniform(random, 10, columns) : 2 * columns;
  const double gain = random.normal(), edge = random.uniform(3, 12);
  const Eigen::ArrayXf strength = (wander(random, image.cols(), random.uniform(5, 30)) * random.uniform(0, 0.5)).exp();
  for (Eigen::Index column = 0; column < image.cols(); ++column) {
    const double inside = std::min(1.0, (reach - std::abs(static_cast<double>(column) - middle)) / edge);
    if (inside > 0)
      add_shifted(image, column, wavelet, rows[column] - Echo::apex_row, gain * inside * strength[column]);
  }
}

}  // namespace

Image soil_texture(Random& random, const Site& site) {
  Image strip = Image::Zero(strip_rows, strip_columns);
  // Narrow beams show a texture of short flat echoes, wide ones a criss-cross of tails.
  const double beam_columns = log_uniform(random, 6, 40);
  const int scatterers = static_cast<int>(log_uniform(random, 900, 3500));
  for (int index = 0; index < scatterers; ++index) {
    const double time_ns = random.uniform(-0.5, strip_rows / rows_per_ns), gain = random.normal();
    const Echo& probe =
        *std::ranges::min_element(site.probes, {}, [&](const Echo& echo) { return std::abs(echo.apex_ns - time_ns); });
    const Eigen::Index reach = probe.flank.cols() / 2 - 1, top = std::lround(time_ns * rows_per_ns - Echo::apex_row);
    const Eigen::Index apex = random.integer(-20, strip_columns + 20), first = std::max<Eigen::Index>(0, top);
    const Eigen::Index count = std::min(strip_rows, top + probe.flank.rows()) - first;
    for (auto column = std::max<Eigen::Index>(0, apex - reach); column < std::min(strip_columns, apex + reach);
         ++column) {
      const Eigen::Index offset = std::abs(column - apex);
      const double weight = gain / probe.peak / (1 + std::pow(static_cast<double>(offset) / beam_columns, 2));
      strip.col(column).segment(first, count) +=
          static_cast<float>(weight) * probe.flank.col(2 * offset).segment(first - top, count);
    }
  }
  // Patches larger than the probes send back less of the high frequencies.
  for (int pass = random.integer(0, 8); pass > 0; --pass) {
    strip.topRows(strip_rows - 1) = (strip.topRows(strip_rows - 1) + strip.bottomRows(strip_rows - 1)).eval() / 2;
  }
  return evened(strip);
}

Image full_wave_texture(Random& random) {
  constexpr int traces = 170, rows = 13 * rows_per_ns, rows_before_ground = 10, cells_per_wavelength = 22;
  const double permittivity = random.uniform(4, 9), wavelength_m = velocity_from_permittivity(permittivity);
  const Scene scene{
      .soil = {.permittivity = permittivity, .variation = 0.05, .patch_size_m = log_uniform(random, 0.04, 0.12)},
      .antenna = {.frequency_mhz = frequency_mhz},
      .line = {(traces - 1) * wavelength_m / 6, wavelength_m / 6, rows / rows_per_ns, rows},
      .seed = random.integer(1, 1 << 30)};
  const auto values = simulate::fdtd_traces(scene, 0, traces, wavelength_m / cells_per_wavelength).value();
  return evened(Eigen::Map<const Image>(values.data(), rows, traces).bottomRows(rows - rows_before_ground));
}

Image evened(const Image& image) {
  const Image echoes = image.colwise() - image.rowwise().mean();
  const Eigen::ArrayXf power = echoes.square().rowwise().mean();
  Eigen::ArrayXf level(power.size());
  for (Eigen::Index row = 0; row < power.size(); ++row) {
    const Eigen::Index first = std::max<Eigen::Index>(0, row - 6);
    level[row] =
        std::sqrt(power.segment(first, std::min<Eigen::Index>(13, power.size() - first)).mean() + 1e-6F * power.mean());
  }
  return echoes.colwise() / level;
}

Image piece_of(Random& random, const Image& texture, Eigen::Index rows, Eigen::Index columns) {
  const int left = random.integer(0, static_cast<int>(std::max<Eigen::Index>(0, texture.cols() - columns)));
  const int top = random.integer(0, static_cast<int>(std::clamp<Eigen::Index>(texture.rows() - rows, 0, 16)));
  const float sign = random.chance(0.5) ? 1 : -1;
  Image piece = Image::NullaryExpr(rows, columns, [&](Eigen::Index row, Eigen::Index column) {
    return sign * texture(mirrored(top + row, texture.rows()), mirrored(left + column, texture.cols()));
  });
  if (random.chance(0.5)) piece.rowwise().reverseInPlace();
  return piece;
}

Image layers(Random& random, const Site& site, Eigen::Index rows, Eigen::Index columns) {
  const Echo& probe = one_of(random, site.probes);
  const Eigen::ArrayXf wavelet = probe.flank.col(0).head(5 * static_cast<int>(rows_per_ns)) / probe.peak;
  const Eigen::ArrayXf along = Eigen::ArrayXf::LinSpaced(columns, -0.5F, 0.5F) * static_cast<float>(columns);
  Image image = Image::Zero(rows, columns);
  const bool bedded = random.chance(0.35);
  for (int set = random.integer(1, 3); set > 0; --set) {
    // A reflector bends no more sharply than the hyperbola of a wide target.
    const double feature = log_uniform(random, 8, 70), slope = random.normal(0, random.chance(0.6) ? 0.05 : 0.6);
    const Eigen::ArrayXf shape = along * slope + wander(random, columns, feature) * feature * random.uniform(0, 0.17);
    const double middle = random.uniform(0.2, 1) * static_cast<double>(rows),
                 thickness = bedded ? random.uniform(8, 40) : 0;
    for (int bed = bedded ? random.integer(3, 14) : 1; bed > 0; --bed) {
      const Eigen::ArrayXf own = wander(random, columns, random.uniform(4, 20)) * random.uniform(0, 0.8);
      add_reflector(random, image, wavelet, shape + own + random.normal(middle, thickness),
                    bedded || random.chance(0.3));
    }
  }
  return image;
}

Image ringing_bands(Random& random, Eigen::Index rows, Eigen::Index columns) {
  Image image = Image::Zero(rows, columns);
  for (int mode = 0; mode < 3; ++mode) {
    const double turn = 2 * std::numbers::pi / rows_per_ns * log_uniform(random, 0.45, 1.3);
    const Eigen::ArrayXf phase =
        Eigen::ArrayXf::LinSpaced(rows, 0, static_cast<float>(rows) * turn) + wander(random, rows, 14);
    const Eigen::ArrayXf envelope = (0.5F * wander(random, rows, 20)).exp();
    const Eigen::ArrayXf contact = wander(random, columns, log_uniform(random, 1.5, 25));
    const Eigen::ArrayXf strength = random.chance(0.5) ? contact : Eigen::ArrayXf(contact.cube() / 3);
    const Eigen::ArrayXf delay = wander(random, columns, log_uniform(random, 3, 25)) * random.uniform(0, 1.2);
    for (Eigen::Index column = 0; column < columns; ++column)
      image.col(column) += strength[column] * envelope * (phase + delay[column]).sin();
  }
  return image;
}

}  // namespace rootecho::training
