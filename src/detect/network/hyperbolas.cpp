#include "detect/network/hyperbolas.hpp"

#include <algorithm>

#include <magic_enum/magic_enum.hpp>

namespace rootecho::detect::network {
namespace {

constexpr float least_confidence = 0.01F;
/// Boxes that overlap by more than this are of one hyperbola.
constexpr double most_overlap = 0.4;

/// The mean of a line's maps and its mirror image's is a little surer. Long recordings do without, for speed.
constexpr Eigen::Index most_points_for_two_views = 40'000;

/// The cells within `reach` of one cell, as far as the map goes.
struct Patch {
  Eigen::Index top, left, rows, columns;

  Patch(const Image& map, Eigen::Index column, Eigen::Index row, int reach)
      : top(std::max<Eigen::Index>(0, row - reach)),
        left(std::max<Eigen::Index>(0, column - reach)),
        rows(std::min(map.rows(), row + reach + 1) - top),
        columns(std::min(map.cols(), column + reach + 1) - left) {}

  [[nodiscard]] auto of(const Image& map) const { return map.block(top, left, rows, columns); }
};

/// The line walked the other way, with an antenna of the opposite polarity. The targets are the same.
Stack mirrored(const Stack& channels, const Encoding& encoding) {
  Stack result;
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const bool has_sign = index >= encoding.size() || encoding[index] != Plane::sobel;
    result.emplace_back(channels[index].rowwise().reverse() * (has_sign ? -1.F : 1.F));
  }
  return result;
}

Maps mirrored_back(Maps maps) {
  for (Image& image : maps.images) image.rowwise().reverseInPlace();
  maps[Map::apex_column] *= -1;
  maps[Map::left].swap(maps[Map::right]);
  return maps;
}

/// Every cell about a peak has its own estimate of the hyperbola; they are averaged by their heat.
Hyperbola read_at(const Maps& maps, const Peak& peak) {
  const Patch patch(maps[Map::heat], peak.column, peak.row, 1);
  const Image weights = (patch.of(maps[Map::heat]) / peak.height).cube();
  const auto mean = [&](const auto& values) -> double { return (weights * values).sum() / weights.sum(); };
  const auto read = [&](Map map) { return mean(patch.of(maps[map])); };
  const auto steps = [](Eigen::Index count) {
    return Eigen::ArrayXf::LinSpaced(count, 0, static_cast<float>(count - 1));
  };
  const double column =
      cell_centre(patch.left) + cell_size * mean(steps(patch.columns).transpose().replicate(patch.rows, 1));
  const double row = cell_centre(patch.top) + cell_size * mean(steps(patch.rows).replicate(1, patch.columns));
  return {.apex = {column + read(Map::apex_column), row + read(Map::apex_row)},
          .box = {column - read(Map::left), row - read(Map::top), column + read(Map::right), row + read(Map::bottom)},
          .curvature = read(Map::curvature),
          .slope = read(Map::slope),
          .confidence = peak.height,
          .metal = read(Map::metal)};
}

double overlap(const Box& first, const Box& second) {
  const auto area = [](const Box& box) {
    return std::max(0.0, box.right - box.left) * std::max(0.0, box.bottom - box.top);
  };
  const double shared = area({std::max(first.left, second.left), std::max(first.top, second.top),
                              std::min(first.right, second.right), std::min(first.bottom, second.bottom)});
  return shared / (area(first) + area(second) - shared);
}

}  // namespace

std::vector<Peak> peaks(const Image& heat, float least, int reach) {
  std::vector<Peak> found;
  // Of equal neighbours, as where a network saturates, only the first is a peak.
  Image taken = Image::Zero(heat.rows(), heat.cols());
  for (Eigen::Index column = 0; column < heat.cols(); ++column) {
    for (Eigen::Index row = 0; row < heat.rows(); ++row) {
      const float height = heat(row, column);
      if (!(height >= least)) continue;
      const Patch patch(heat, column, row, reach);
      if (patch.of(heat).maxCoeff() > height || patch.of(taken).any()) continue;
      taken(row, column) = 1;
      found.push_back({column, row, height});
    }
  }
  std::ranges::stable_sort(found, std::greater{}, &Peak::height);
  return found;
}

Result<Maps> predict(Networks& networks, const Planes& planes, bool picture) {
  const Encoding& encoding = encodings[shipped_encoding - 1];
  Stack channels = planes.encoded(encoding);
  // With whole cells, those of the mirror image fall on the same places.
  for (Image& channel : channels) {
    channel.conservativeResizeLike(Image::Zero(channel.rows(), channel.cols() + channel.cols() % cell_size));
  }
  std::vector<Stack> inputs{channels};
  if (picture || channels.front().size() <= most_points_for_two_views) inputs.push_back(mirrored(channels, encoding));
  auto views = run_tiled(networks, "hyperbolas", inputs, picture);
  if (!views) return failure(views);
  if (views->front().size() != magic_enum::enum_count<Map>()) {
    return failure(ErrorKind::internal, "the network hyperbolas.onnx is not this version's; install RootEcho again");
  }
  if (views->size() == 1) return Maps{std::move(views->front())};
  Maps maps = mirrored_back({std::move(views->back())});
  for (std::size_t index = 0; index < maps.images.size(); ++index) {
    maps.images[index] = (maps.images[index] + views->front()[index]) / 2;
  }
  return maps;
}

std::vector<Hyperbola> decode(const Maps& maps) {
  std::vector<Hyperbola> found;
  for (const Peak& peak : peaks(maps[Map::heat], least_confidence, 1)) {
    const Hyperbola hyperbola = read_at(maps, peak);
    const auto repeats = [&](const Hyperbola& other) { return overlap(hyperbola.box, other.box) > most_overlap; };
    if (std::ranges::none_of(found, repeats)) found.push_back(hyperbola);
  }
  return found;
}

}  // namespace rootecho::detect::network
