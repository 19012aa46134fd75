#pragma once

#include <memory>
#include <optional>
#include <string>

#include "ui/radargram/scene.hpp"

namespace rootecho::ui {

struct RadargramStyle {
  std::string_view label = "Radargram";
  Scales scales;
  ColourMap colours = ColourMap::grey;
  /// 1 is the engine's choice; more brings out faint echoes.
  double contrast = 1;
  /// The trace under the pointer, beside the picture.
  bool show_trace = false;
  /// The cross-hair and figures under the pointer, or the last tap.
  bool read_out = true;
  /// Off while the caller drags something over the picture.
  bool pans = true;
  /// Off for a picture that is only looked at: touches then scroll its panel.
  bool interactive = true;
};

/// A radargram with axes and a read-out, which pans and zooms.
class RadargramView {
 public:
  /// Call every frame. When only the recipe or settings change, the old picture stays until the new one is whole.
  void show(Transport& engine, const LineRef& line);
  /// Call when it changes.
  void show(const Radargram& radargram);

  /// Empty while there is nothing to draw on: the view then shows why. Use a `Clip` of the scene's area to draw over
  /// it.
  std::optional<Scene> draw(ImRect area, const RadargramStyle& style = {});

  /// Of the picture that is showing; null before it has arrived.
  [[nodiscard]] const LineShape* shape() const { return shown_ && shown_->shape() ? &*shown_->shape() : nullptr; }
  /// Pans until the point is in sight.
  void reveal(GridPoint point);
  /// About the middle of what is in sight.
  void zoom(double growth);
  void show_all();
  void centre_on(double column);
  /// Fetches what `draw` would need at this width. True once that has all come, or failed.
  bool load(float pixels);

  /// What is in sight, in the file's grid so that it outlives the recipe. Empty is the whole line, or the start of a
  /// long one. Copy it from one view to another to keep them in step.
  std::optional<Box> view;

 private:
  [[nodiscard]] Box sight_of(const LineShape& shape) const;
  void set_sight(const LineShape& shape, Box sight);
  void navigate(const Scene& scene, bool pans);

  std::unique_ptr<Tiles> shown_;
  std::unique_ptr<Tiles> coming_;
  std::string asked_;
  /// Where a tap left the read-out.
  std::optional<GridPoint> probe_;
};

}  // namespace rootecho::ui
