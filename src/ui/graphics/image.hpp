#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "project/colours.hpp"
#include "ui/kit/paint.hpp"

/// Pictures on the graphics card. Each keeps its data, so it outlives a lost context.
namespace rootecho::ui {

/// A GL texture, made when it is first drawn.
class Texture {
 public:
  Texture() = default;
  Texture(Texture&& other) noexcept
      : name_(std::exchange(other.name_, 0)), context_(std::exchange(other.context_, 0)) {}
  Texture& operator=(Texture other) noexcept;
  ~Texture();

  /// Leaves it bound. True if it is new, and needs its pixels.
  [[nodiscard]] bool prepare() const;
  [[nodiscard]] unsigned name() const { return name_; }

 private:
  mutable unsigned name_ = 0;
  mutable int context_ = 0;
};

/// Deletes the textures dropped during a frame, which its draw lists may have used. Call between frames.
void delete_dropped_textures();

/// Top left, top right, bottom right, bottom left.
using Corners = std::array<ImVec2, 4>;
[[nodiscard]] inline Corners corners_of(const ImRect& area) { return {area.Min, area.GetTR(), area.Max, area.GetBL()}; }

struct Shading {
  ColourMap map = ColourMap::grey;
  /// The values at the two ends of the map.
  float low = -1;
  float high = 1;
  float opacity = 1;
};

/// Numbers, coloured by the shader. NaN is see-through.
class FloatImage {
 public:
  FloatImage() = default;
  /// Column after column, as a Radargram holds them.
  FloatImage(std::vector<float> values, int columns, int rows);
  [[nodiscard]] static FloatImage from_rows(std::span<const float> values, int columns, int rows);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] std::span<const float> column(int index) const;

  /// `part` is in fractions of the image.
  void draw(const Corners& corners, const Shading& shading, const ImRect& part = {0, 0, 1, 1}) const;
  void draw(const ImRect& area, const Shading& shading) const { draw(corners_of(area), shading); }

 private:
  void upload() const;

  std::vector<float> values_;
  int columns_ = 0;
  int rows_ = 0;
  /// The card filters only half floats, so it holds (value - middle) / reach.
  float middle_ = 0;
  float reach_ = 1;
  Texture texture_;
};

/// A photo or drawing.
class ColourImage {
 public:
  ColourImage() = default;
  /// RGBA, row after row from the top.
  ColourImage(std::vector<std::uint8_t> pixels, int width, int height)
      : pixels_(std::move(pixels)), width_(width), height_(height) {}

  void draw(const Corners& corners, float opacity = 1) const;

 private:
  std::vector<std::uint8_t> pixels_;
  int width_ = 0;
  int height_ = 0;
  Texture texture_;
};

/// The map from left to right, for a legend.
void paint_colour_bar(const ImRect& area, ColourMap map);

}  // namespace rootecho::ui
