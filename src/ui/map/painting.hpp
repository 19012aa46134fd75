#pragma once

#include <span>

#include "project/drawing.hpp"
#include "ui/graphics/image.hpp"
#include "ui/map/camera.hpp"

namespace rootecho::ui {

/// A drawing with its one picture on the graphics card.
struct ShownDrawing {
  ShownDrawing() = default;
  explicit ShownDrawing(Drawing shown);

  Drawing drawing;
  ColourImage picture;
};

/// The shapes of the layers from `first` to `last`.
void paint_layers(const ShownDrawing& shown, const Camera& camera, Layer first = Layer::unsurveyed,
                  Layer last = Layer::sheet);
void paint_picture(const ColourImage& image, std::span<const PlanPoint> corners, const Camera& camera, float opacity);
void paint_way(std::span<const PlanPoint> points, const Camera& camera, ImU32 colour, float thickness);

/// Title, legend, north arrow and scale bar, over the camera's area.
void paint_key(const Drawing& drawing, const Camera& camera, Units units);

}  // namespace rootecho::ui
