#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "project/drawing.hpp"
#include "project/layout.hpp"
#include "ui/shell/app.hpp"

/// What the tabs of the Map workspace share with its plan.
namespace rootecho::ui {

/// A point that can be dragged on the plan.
struct Handle {
  PlanPoint at;
  std::function<void(Project&, PlanPoint from, PlanPoint to)> drag;
  /// It can also be taken anywhere along this way.
  std::vector<PlanPoint> way;
  /// Shown beside it, where its purpose is not plain.
  std::string_view name;
};

struct MapEditor;

/// Collects taps on the plan, and then does something with them.
struct Picking {
  std::string prompt;
  std::size_t least_points = 1;
  /// It goes on until Done is pressed.
  bool open_ended = false;
  std::function<void(MapEditor&, const std::vector<PlanPoint>&)> finish;
  std::vector<PlanPoint> points;
};

/// The showing tree, for one frame.
struct MapEditor {
  App& app;
  /// As the project holds it.
  Tree tree;
  /// Null until a line is placed.
  const TreeMap* map;
  std::optional<Picking>& picking;
  /// Which of the showing line's placements is selected.
  int& part;
  /// What is in sight.
  Bounds sight;
  /// The tab adds those that it offers.
  std::vector<Handle> handles;
  /// Lines and trees that could not be mapped.
  std::span<const Error> refused;

  [[nodiscard]] Units units() const { return app.project().units; }
  [[nodiscard]] Sought sought() const { return app.project().detection.sought; }
  /// The trunk that the rings imply becomes the tree's own at the first edit.
  void edit(const std::function<void(Tree&)>& change, const std::string& gesture = {});
  void add_handle(PlanPoint at, std::function<PlanPoint&(Tree&)> point);

  [[nodiscard]] std::optional<int> selected_target() const;
  [[nodiscard]] const MapLine* selected_line() const;
  void select_target(int target);
  void select_line(int line_id, int line_part);
  /// The target or line that is nearest a point, within reach.
  [[nodiscard]] std::optional<int> target_near(PlanPoint point, double reach_m) const;
  [[nodiscard]] const MapLine* line_near(PlanPoint point, double reach_m) const;
};

/// Two fields, for east and north.
bool point_fields(std::string_view name, PlanPoint& point, Units units);
bool bearing_field(std::string_view label, double& bearing_deg);

/// The form for the usual patterns, and the place of the showing line.
class LayoutTab {
 public:
  void draw(MapEditor& editor);

 private:
  enum class Pattern { rings, grid, gps };
  void draw_pattern(MapEditor& editor);
  void draw_rings(Units units);
  void draw_grid(Units units);
  [[nodiscard]] Placement nth(int index) const;

  /// Until one is chosen, it follows what is sought.
  std::optional<Pattern> chosen_;
  Pattern pattern_ = Pattern::rings;
  RingPattern rings_;
  GridPattern grid_;
  std::optional<double> count_;
};

void draw_line_place(MapEditor& editor);
void draw_site_tab(MapEditor& editor);
void draw_roots_tab(MapEditor& editor);
void draw_trench_tab(MapEditor& editor);
void draw_report_tab(MapEditor& editor);

/// Opens radar files together with the layout tables that place them; or a table alone, for the lines that are open.
Job open_with_layouts(App& app, std::vector<FileRef> layouts, std::vector<FileRef> files = {});

}  // namespace rootecho::ui
