#include "detect/network/tiles.hpp"

#include <algorithm>

#include "radargram/text.hpp"

namespace rootecho::detect::network {
namespace {

/// The network halves its input three times, so tiles start and end on multiples of this.
constexpr int alignment = 8;
/// Smaller inputs are padded with zeros, as they are in training.
constexpr int least_columns = 112, least_rows = 72;
/// Bounds the memory of a pass.
constexpr int tile_points = 160'000;

struct Tile {
  std::size_t input = 0;
  int first = 0;
  int columns = 0;
  int rows = 0;
  int first_kept = 0;
  int end_kept = 0;
};

int aligned(Eigen::Index count) { return static_cast<int>((count + alignment - 1) / alignment * alignment); }
Eigen::Index cells(Eigen::Index count) { return (count + cell_size - 1) / cell_size; }

void add_tiles(std::size_t input, const Image& image, std::vector<Tile>& tiles) {
  const int columns = std::max(least_columns, aligned(image.cols())),
            rows = std::max(least_rows, aligned(image.rows()));
  const int kept = std::max(2 * reach_columns, aligned(tile_points / rows));
  for (int start = 0; start < image.cols(); start += kept) {
    const int first = std::max(0, start - reach_columns), end = std::min(columns, start + kept + reach_columns);
    tiles.push_back({input, first, end - first, rows, start, std::min(static_cast<int>(image.cols()), start + kept)});
  }
}

Tensor cut(const Stack& channels, const Tile& tile) {
  const auto area = static_cast<std::size_t>(tile.columns) * tile.rows;
  Tensor tensor{"planes", {1, static_cast<int>(channels.size()), tile.columns, tile.rows}, {}};
  tensor.values.resize(channels.size() * area);
  for (std::size_t index = 0; index < channels.size(); ++index) {
    const Image& channel = channels[index];
    const Eigen::Index count = std::min<Eigen::Index>(tile.columns, channel.cols() - tile.first);
    Eigen::Map<Image>(&tensor.values[index * area], tile.rows, tile.columns).topLeftCorner(channel.rows(), count) =
        channel.middleCols(tile.first, count);
  }
  return tensor;
}

bool fits(const Tensors& outputs, const Tile& tile) {
  if (outputs.size() != 1 || outputs[0].shape.size() != 4) return false;
  const auto& shape = outputs[0].shape;
  return shape[1] > 0 && shape[2] == cells(tile.columns) && shape[3] == cells(tile.rows) &&
         outputs[0].values.size() == static_cast<std::size_t>(shape[1]) * shape[2] * shape[3];
}

void paste(const Tensor& output, const Tile& tile, const Image& input, Stack& maps) {
  const Eigen::Index columns = cells(tile.columns), rows = cells(tile.rows);
  const Eigen::Index count = cells(tile.end_kept - tile.first_kept);
  maps.resize(output.shape[1], Image::Zero(cells(input.rows()), cells(input.cols())));
  const float* values = output.values.data();
  for (Image& map : maps) {
    map.middleCols(cells(tile.first_kept), count) =
        Eigen::Map<const Image>(values, rows, columns).block(0, cells(tile.first_kept - tile.first), map.rows(), count);
    values += rows * columns;
  }
}

}  // namespace

Result<std::vector<Stack>> run_tiled(Networks& networks, const std::string& model, const std::vector<Stack>& inputs,
                                     std::optional<bool> picture) {
  std::vector<Tile> tiles;
  for (std::size_t input = 0; input < inputs.size(); ++input) add_tiles(input, inputs[input].front(), tiles);
  std::vector<Tensors> passes;
  for (const Tile& tile : tiles) {
    passes.emplace_back().push_back(cut(inputs[tile.input], tile));
    if (picture) passes.back().push_back({"picture", {1}, {*picture ? 1.F : 0.F}});
  }
  const auto outputs = networks.run(model, passes);
  if (!outputs) return failure(outputs);

  std::vector<Stack> maps(inputs.size());
  for (std::size_t index = 0; index < tiles.size(); ++index) {
    const Tile& tile = tiles[index];
    if (index >= outputs->size() || !fits((*outputs)[index], tile)) {
      return failure(ErrorKind::internal,
                     text("the network {}.onnx is not this version's; install RootEcho again", model));
    }
    paste((*outputs)[index].front(), tile, inputs[tile.input].front(), maps[tile.input]);
  }
  return maps;
}

}  // namespace rootecho::detect::network
