#include "detect/network/planes.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>
#include <utility>

#include "radargram/statistics.hpp"

// These filters are part of the trained models: they have fixed sizes on the grid, no settings, and must not change
// without training again. That is why they are not the steps of a recipe.
namespace rootecho::detect::network {
namespace {

constexpr int period = static_cast<int>(rows_per_period);
/// Background and clutter are measured over blocks of about this many columns, several hyperbolas wide.
constexpr int block_columns = 200;
/// Where there is next to no clutter, these shares of the strongest echoes and of the direct wave stand in for it.
constexpr float least_of_echoes = 0.01F, least_of_direct_wave = 1e-4F;
/// The share of the direct wave above which `recorded` is compressed.
constexpr float recorded_knee = 0.08F;
constexpr float tiny = 1e-20F;

/// Weighs the rows about each row; the first and last rows repeat beyond the ends.
Image filtered_down(const Image& image, const Eigen::ArrayXf& weights) {
  const Eigen::Index reach = weights.size() / 2, rows = image.rows();
  Image result = Image::Zero(rows, image.cols());
  Eigen::ArrayXf padded(rows + 2 * reach);
  for (Eigen::Index column = 0; column < image.cols(); ++column) {
    padded << Eigen::ArrayXf::Constant(reach, image(0, column)), image.col(column),
        Eigen::ArrayXf::Constant(reach, image(rows - 1, column));
    for (Eigen::Index tap = 0; tap < weights.size(); ++tap)
      result.col(column) += weights[tap] * padded.segment(tap, rows);
  }
  return result;
}

Image filtered_across(const Image& image, const Eigen::ArrayXf& weights) {
  return filtered_down(image.transpose(), weights).transpose();
}

Eigen::ArrayXf offsets(int reach) {
  return Eigen::ArrayXf::LinSpaced(2 * reach + 1, static_cast<float>(-reach), static_cast<float>(reach));
}

/// A Hann window that sums to 1.
Eigen::ArrayXf bell(int reach) {
  const Eigen::ArrayXf weights = 1 + (offsets(reach) * std::numbers::pi_v<float> / static_cast<float>(reach + 1)).cos();
  return weights / weights.sum();
}

template <class Values>
float quantile_of(const Values& values, double fraction) {
  const auto flat = values.reshaped();
  return static_cast<float>(quantile(std::vector<float>(flat.begin(), flat.end()), fraction));
}

/// A quantile of each row, taken block by block and blended from one block's centre to the next.
Image row_quantiles(const Image& image, double fraction) {
  const Eigen::Index columns = image.cols(), blocks = std::max<Eigen::Index>(1, columns / block_columns);
  Image by_block(image.rows(), blocks);
  for (Eigen::Index block = 0; block < blocks; ++block) {
    const Eigen::Index first = block * columns / blocks, count = (block + 1) * columns / blocks - first;
    for (Eigen::Index row = 0; row < image.rows(); ++row) {
      by_block(row, block) = quantile_of(image.row(row).segment(first, count), fraction);
    }
  }
  Image result(image.rows(), columns);
  for (Eigen::Index column = 0; column < columns; ++column) {
    const float place = std::max(0.F, static_cast<float>(column * blocks) / static_cast<float>(columns) - 0.5F);
    const auto before = static_cast<Eigen::Index>(place);
    const float share = place - static_cast<float>(before);
    result.col(column) = (1 - share) * by_block.col(before) + share * by_block.col(std::min(before + 1, blocks - 1));
  }
  return result;
}

/// Linear below 1 and logarithmic above, so that a faint echo beside a strong one keeps its shape.
Image compressed(const Image& image) {
  constexpr float gain = 0.7F;
  const Image size = image.abs();
  return gain * image.sign() * (size + (size.square() + 1).sqrt()).log();
}

Image gain_controlled(const Image& echoes) {
  // Stops the gain from rising without bound where all is quiet.
  constexpr float quiet_power = 0.25F;
  return echoes / (filtered_down(echoes.square(), bell(period)) + quiet_power).sqrt();
}

Image correlated_with_pulse(const Image& echoes) {
  constexpr float quiet_energy = 0.5F, gain = 2;
  const Eigen::ArrayXf phase = (offsets(period) * std::numbers::pi_v<float> / period).square();
  const Eigen::ArrayXf ricker = (1 - 2 * phase) * (-phase).exp();
  const Image energy = filtered_down(echoes.square(), Eigen::ArrayXf::Ones(ricker.size()));
  return gain * filtered_down(echoes, ricker / ricker.matrix().norm()) / (energy + quiet_energy).sqrt();
}

Image gradient_size(const Image& image) {
  const Eigen::Array3f smooth(0.25F, 0.5F, 0.25F), difference(-0.5F, 0, 0.5F);
  const Image down = filtered_across(filtered_down(image, difference), smooth);
  const Image across = filtered_across(filtered_down(image, smooth), difference);
  return 2 * (down.square() + across.square()).sqrt();
}

}  // namespace

Planes::Planes(const Image& on_grid) {
  const Image centred = on_grid.rowwise() - on_grid.colwise().mean();
  const Image waves = centred - filtered_down(centred, bell(3 * period / 2));
  const Eigen::ArrayXf peaks = waves.abs().colwise().maxCoeff();
  // A constant input leaves only rounding, which must not be made to look like a signal.
  const float least_wave = 1e-3F * on_grid.abs().maxCoeff() + tiny;
  const float direct_wave = std::max({quantile_of(peaks, 0.5), 0.1F * peaks.maxCoeff(), least_wave});
  recorded_ = compressed(waves / (recorded_knee * direct_wave));

  const Image echoes = waves - row_quantiles(waves, 0.5);
  const Image sizes = echoes.abs();
  const float least = least_of_echoes * quantile_of(sizes, 0.995) + least_of_direct_wave * direct_wave;
  echoes_ = echoes / (1.5F * filtered_down(row_quantiles(sizes, 0.5), bell(2 * period)) + least);
}

Image Planes::operator[](Plane plane) const {
  switch (plane) {
    case Plane::recorded:
      return recorded_;
    case Plane::processed:
      return compressed(echoes_);
    case Plane::agc:
      return gain_controlled(echoes_);
    case Plane::ncc:
      return correlated_with_pulse(echoes_);
    case Plane::sobel:
      return gradient_size(compressed(echoes_));
  }
  std::unreachable();
}

std::vector<Image> Planes::encoded(const Encoding& encoding) const {
  std::vector<Image> channels;
  for (const auto plane : encoding) {
    channels.push_back(plane ? (*this)[*plane] : Image::Zero(recorded_.rows(), recorded_.cols()));
  }
  channels.push_back(recorded_);
  return channels;
}

}  // namespace rootecho::detect::network
