#pragma once

#include <optional>
#include <string>
#include <vector>

#include "ui/kit/query.hpp"
#include "ui/lab/following.hpp"
#include "ui/lab/section.hpp"
#include "ui/radargram/radargram_view.hpp"
#include "ui/shell/app.hpp"

namespace rootecho::ui::lab {

/// Takes out the direct wave, which would outshine every echo.
inline constexpr std::string_view echoes_only = "background:median";

/// What an activity shows of an experiment, and what it lets the student touch.
struct Showing {
  bool movable_targets = false;
  bool marks_selection = true;
  bool antenna = false;
  /// The radargram only where the antenna has been.
  bool walked_only = false;
  bool covered_soil = false;
  bool depth_axis = true;
  bool read_out = true;
  /// Leaves room for a trace beside the radargram.
  bool trace_room = false;
};

/// Where an experiment lies on the screen, for drawing over it.
struct Drawn {
  Chart ground;
  std::optional<Picture> picture;
  ImRect trace;
};

/// A scene as the files that a survey of it would leave.
struct SceneFiles {
  LineRef line;
  FileRef truth;
};

/// A scene in section, over the radargram that follows it.
class Experiment {
 public:
  /// The scene must have passed `check`.
  void load(Scene scene);
  /// A scene that fails `check` is not taken, and `refusal` says why.
  void change(Scene scene);
  [[nodiscard]] const Scene& scene() const { return scene_; }
  [[nodiscard]] const std::string& refusal() const { return refusal_; }
  /// Makes the section as deep as the record reaches.
  void fit_depth();

  /// Traces from FDTD, which stand in for the fast model's until more than the instrument changes.
  void use_solved(std::vector<float> traces) { solved_ = std::move(traces); }
  [[nodiscard]] const std::vector<float>& solved() const { return solved_; }
  /// Changes with all that the solved traces depend on.
  [[nodiscard]] std::string ground_key() const;

  void move_antenna(double position_m);
  /// Forgets where it has been.
  void start_walk(double position_m);
  [[nodiscard]] double antenna_m() const { return antenna_m_; }
  /// As a fraction of the line.
  [[nodiscard]] double walked() const { return (walked_to_m_ - walked_from_m_) / scene_.line.length_m; }

  Drawn draw(App& app, ImRect area, const Showing& showing);
  /// Null until the first has arrived.
  [[nodiscard]] const SimulateLine::Reply* line() const { return query_.reply(); }
  /// Null while they are being written, or the scene is being dragged.
  const SceneFiles* files(App& app);
  void draw_files_setback();

  std::string recipe{echoes_only};
  /// An index of the scene's targets, or -1.
  int selected = -1;

 private:
  void simulate(App& app);
  void draw_ground(const Chart& ground, const Showing& showing, Units units);
  void drag_targets(const Chart& ground);
  void drag_antenna(const Drawn& drawn);
  void cover_unwalked(const Picture& picture) const;

  Scene scene_;
  std::string refusal_;
  std::vector<float> solved_;
  double depth_m_ = 1;
  double antenna_m_ = 0;
  double walked_from_m_ = 0;
  double walked_to_m_ = 0;
  /// From the finger to the top of the target that it holds.
  ImVec2 grip_;
  Query<SimulateLine> query_;
  RadargramView radargram_;
  std::string files_key_;
  Following<SceneFiles> files_;
};

/// Where a place on the line and a two-way time lie in the picture.
[[nodiscard]] ImVec2 place_of(const Picture& picture, double position_m, double time_ns);

}  // namespace rootecho::ui::lab
