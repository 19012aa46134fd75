#pragma once

#include <functional>
#include <map>
#include <optional>

#include "project/pending.hpp"
#include "project/requests/display.hpp"
#include "ui/graphics/image.hpp"

namespace rootecho::ui {

using LineShape = DescribeLine::Reply;

/// Columns of a line, and how many pixels show them.
struct Stretch {
  double first = 0;
  double last = 0;
  double pixels = 1;
};

/// One line under one recipe, fetched as tiles. Zooming out takes every 2nd, 4th... column, so what is in sight is
/// always a few tiles, however long the line.
class Tiles {
 public:
  Tiles(Transport& engine, LineRef line);
  /// One tile, with nothing to fetch.
  explicit Tiles(const Radargram& radargram);

  /// Takes in replies, and returns the shape once it is known.
  const LineShape* poll();
  /// Asks for what the stretch lacks. True when it lacks nothing.
  bool fetch(const Stretch& stretch);
  /// `screen_x` maps a column to the screen; rows fill `top` to `bottom`. Coarser tiles stand in for missing ones.
  void draw(const Stretch& stretch, const std::function<float(double)>& screen_x, float top, float bottom,
            const Shading& shading);
  /// The nearest trace that has been fetched, or nothing.
  [[nodiscard]] std::span<const float> trace(double column) const;

  [[nodiscard]] const LineRef& line() const { return line_; }
  [[nodiscard]] const std::optional<LineShape>& shape() const { return shape_; }
  [[nodiscard]] const std::optional<Error>& error() const { return error_; }

 private:
  struct Key {
    int stride = 1;
    int index = 0;
    auto operator<=>(const Key&) const = default;
  };
  struct Tile {
    FloatImage image;
    int last_used = 0;
  };

  [[nodiscard]] std::vector<Key> keys_for(const Stretch& stretch) const;
  [[nodiscard]] int first_column(Key key) const { return key.index * width_ * key.stride; }
  [[nodiscard]] Route route() const { return {Urgency::interactive, line_.files.main.key}; }
  void trim();

  Transport* engine_ = nullptr;
  LineRef line_;
  int width_ = 256;
  std::optional<Pending<LineShape>> describing_;
  std::optional<LineShape> shape_;
  std::optional<Error> error_;
  std::map<Key, Pending<ReadTile::Reply>> asked_;
  std::map<Key, Tile> tiles_;
};

}  // namespace rootecho::ui
