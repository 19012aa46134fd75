#pragma once

#include "project/requests/survey.hpp"
#include "ui/kit/query.hpp"
#include "ui/map/editor.hpp"
#include "ui/map/painting.hpp"

namespace rootecho::ui {

/// Keeps the drawing of a map up to date. A map is large, so it is sent only when `version` or the style changes.
class DrawnMap {
 public:
  /// Null before the first drawing.
  const ShownDrawing* update(App& app, const TreeMap& map, const std::string& version, MapStyle style,
                             const std::vector<DepthProfile>& profiles = {});

 private:
  std::string asked_;
  std::optional<Pending<Drawing>> pending_;
  std::optional<ShownDrawing> shown_;
};

/// The plan: a tap selects or picks, a drag moves a handle or the view.
class PlanView {
 public:
  void draw(MapEditor& editor, const ShownDrawing& shown, const ImRect& area);
  [[nodiscard]] Bounds sight() const;

  Camera camera;

 private:
  void paint_backdrop(MapEditor& editor);
  void paint_selection(const MapEditor& editor) const;
  void follow(MapEditor& editor, const Gesture& touch);
  void follow_tap(MapEditor& editor, ImVec2 tap) const;

  std::optional<std::size_t> held_handle_;
  Query<ReadPicture> backdrop_;
  ColourImage backdrop_image_;
};

}  // namespace rootecho::ui
