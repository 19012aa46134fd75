#include "example.hpp"

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>

#include <magic_enum/magic_enum.hpp>

#include "detect/network/planes.hpp"
#include "simulate/section.hpp"

namespace rootecho::training {
namespace {

constexpr float steps_per_unit = 32;

template <class Values>
void write_raw(std::ostream& file, const Values& values) {
  file.write(reinterpret_cast<const char*>(values.data()),
             static_cast<std::streamsize>(values.size() * sizeof(*values.data())));
}

void write_plane(std::ostream& file, const Image& plane) {
  write_raw(file, (plane * steps_per_unit).round().min(127).max(-127).cast<std::int8_t>().eval());
}

}  // namespace

void write(std::ostream& file, const Example& example) {
  const Image& image = example.image;
  write_raw(file, Eigen::Array4i(example.picture, static_cast<int>(image.cols()), static_cast<int>(image.rows()),
                                 static_cast<int>(example.labels.size())));
  for (const auto& [role, apex, box, metal, curvature, slope] : example.labels) {
    const Eigen::Array<double, 10, 1> fields(std::to_underlying(role), apex.trace, apex.sample, box.left, box.top,
                                             box.right, box.bottom, metal, curvature, slope);
    write_raw(file, fields.cast<float>().eval());
  }
  const detect::network::Planes planes(image);
  for (const auto plane : magic_enum::enum_values<detect::network::Plane>()) write_plane(file, planes[plane]);
  write_plane(file, example.mask.size() > 0 ? Image(example.mask + 1) : Image::Zero(image.rows(), image.cols()));
}

Eigen::ArrayXf wander(Random& random, Eigen::Index count, double feature_size) {
  const auto seed = static_cast<std::uint32_t>(random.integer(0, 1 << 30));
  const double start = random.uniform();
  Eigen::ArrayXf curve(count);
  for (Eigen::Index index = 0; index < count; ++index) {
    curve[index] =
        static_cast<float>(simulate::smooth_noise(seed, start + static_cast<double>(index) / feature_size, 0.25));
  }
  return curve;
}

Image white_noise(Random& random, Eigen::Index rows, Eigen::Index columns) {
  return Image::NullaryExpr(rows, columns, [&] { return static_cast<float>(random.normal()); });
}

void add_shifted(Image& image, Eigen::Index column, const Eigen::Ref<const Eigen::ArrayXf>& trace, double rows,
                 double gain) {
  const double whole = std::floor(rows), part = rows - whole, rest = 1 - part;
  // Cubic Lagrange interpolation.
  const std::array weights{-part * rest * (1 + rest) / 6, (1 + part) * rest * (1 + rest) / 2,
                           (1 + part) * part * (1 + rest) / 2, -(1 + part) * part * rest / 6};
  auto shift = static_cast<Eigen::Index>(whole) - 1;
  for (const double weight : weights) {
    const Eigen::Index first = std::max<Eigen::Index>(0, shift),
                       count = std::min(image.rows(), shift + trace.size()) - first;
    if (count > 0)
      image.col(column).segment(first, count) +=
          static_cast<float>(gain * weight) * trace.segment(first - shift, count);
    ++shift;
  }
}

}  // namespace rootecho::training
