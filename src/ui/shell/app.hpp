#pragma once

#include <functional>
#include <list>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "project/history.hpp"
#include "project/task.hpp"
#include "project/wording.hpp"
#include "ui/kit/text.hpp"
#include "ui/shell/analysis.hpp"
#include "ui/shell/place.hpp"
#include "ui/shell/view.hpp"

namespace rootecho::ui {

/// Work that outlasts a frame. Its error is shown to the user.
using Job = Task<Result<void>>;

struct Message {
  Tone tone = Tone::info;
  std::string words;
  /// On ImGui's clock. Warnings and errors stay until they are dismissed.
  std::optional<double> expires_s;
};

struct RunningJob {
  std::string label;
  Job job;
  double progress = 0;
};

struct PlacedView {
  ViewEntry entry;
  std::unique_ptr<View> view;
};

/// What every view shares.
class App {
 public:
  explicit App(Transport& transport);

  Transport& engine;
  History history;
  Place place;
  Analysis analysis;
  std::vector<Message> messages;
  std::list<RunningJob> jobs;

  [[nodiscard]] const Project& project() const { return history.project(); }
  [[nodiscard]] Wording wording() const { return wording_of(project().detection.sought); }
  /// The one way to change the project. While views draw, changes wait for the end of the frame, so that what they
  /// are reading stays valid. Changes of one `gesture`, such as a drag or typing, undo together.
  void edit(const std::function<void(Project&)>& change, const std::string& gesture = {});
  void edit_line(int line_id, const std::function<void(Line&)>& change, const std::string& gesture = {});

  /// The showing line, its findings and its selected target; each may be null.
  [[nodiscard]] const Line* line() const { return find_line(project(), place.line_id); }
  [[nodiscard]] const Findings* findings() const { return analysis.findings(place.line_id); }
  [[nodiscard]] const Target* selected_target() const;
  /// Makes a line the showing one, without leaving the workspace.
  void select(int line_id, std::optional<GridPoint> apex = {});

  void tell(Tone tone, std::string words);
  void tell(const Error& error);
  /// Keeps a job going, with its label, progress and a Cancel button on the screen.
  void run(std::string label, Job job);
  void report_progress(std::string_view label, double fraction);

  /// Offers files to the views, and opens the rest as lines.
  void open(std::vector<FileRef> files);
  /// Downloads as a PNG what `draw` paints in the rectangle it is given, on the light theme.
  void save_picture(std::string file_name, ImVec2 size, std::function<void(const ImRect&)> draw);

  /// In their order.
  [[nodiscard]] std::vector<const PlacedView*> views(Slot slot) const;
  void draw_views(Slot slot);

  /// Draws one frame. True if another should follow.
  bool frame();

 private:
  void update();
  void draw();

  std::vector<PlacedView> views_;
  bool drawing_ = false;
  std::optional<Project> draft_;
  std::string draft_gesture_;
  std::function<void()> picture_to_save_;
};

}  // namespace rootecho::ui
