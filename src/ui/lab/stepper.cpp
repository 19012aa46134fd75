// Stages: how a method arrives at its targets, one picture at a time.
#include <algorithm>
#include <cmath>
#include <numbers>

#include "project/requests/stages.hpp"
#include "radargram/text.hpp"
#include "ui/graphics/image.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/setback.hpp"
#include "ui/lab/subject.hpp"

namespace rootecho::ui::lab {
namespace {

using StageShading = rootecho::Shading;

/// Neighbouring labels get colours far apart, all well clear of the dark ground.
FloatImage image_of(const Stage& stage) {
  constexpr float darkest = 0.3F;
  std::vector<float> values = stage.values;
  if (stage.shading == StageShading::labels) {
    for (float& value : values) {
      if (value != 0) value = std::lerp(darkest, 1.0F, std::fmod(value * std::numbers::phi_v<float>, 1.0F));
    }
  }
  return {std::move(values), stage.columns, stage.rows};
}

Shading shading_of(const Stage& stage, ColourMap amplitudes) {
  if (stage.shading == StageShading::amplitude) return {amplitudes, -1, 1};
  return {stage.shading == StageShading::labels ? ColourMap::viridis : ColourMap::magma, 0, 1};
}

/// Returns the room inside the axes.
ImRect paint_stage_axes(const Stage& stage, ImRect area) {
  constexpr float text_line = 24;
  if (const auto& box = stage.extent) {
    return draw_chart(area, {"Trace", box->left, box->right}, {"Sample", box->bottom, box->top}).area;
  }
  paint_text(cut_top(area, text_line), "Down: " + stage.down, caption());
  paint_text(cut_bottom(area, text_line), "Across: " + stage.across, caption(), align::right);
  return area;
}

void paint_marks(const Stage& stage, const ImRect& area) {
  const Clip clip(area);
  for (const std::vector<GridPoint>& mark : stage.marks) {
    std::vector<ImVec2> points;
    points.reserve(mark.size());
    for (const GridPoint point : mark) {
      points.push_back(
          ImLerp(area.Min, area.Max, ImVec2((point.trace + 0.5) / stage.columns, (point.sample + 0.5) / stage.rows)));
    }
    if (points.size() == 1) {
      canvas().AddCircleFilled(points.front(), 4, faded(ink::shadow, 0.6F));
      canvas().AddCircleFilled(points.front(), 2.8F, ink::selected);
    }
    canvas().AddPolyline(points.data(), static_cast<int>(points.size()), faded(ink::shadow, 0.5F), 0, 4.5F);
    canvas().AddPolyline(points.data(), static_cast<int>(points.size()), ink::selected, 0, 2);
  }
}

class Stepper final : public Activity {
 public:
  explicit Stepper(Experiment& own) : own_(own) {}

  void draw_pictures(App& app, const ImRect& area) override {
    follow(app);
    if (subject_.own_lines && app.line() == nullptr) {
      draw_no_lines(area);
      return;
    }
    const Panel panel("stage", area, {.scrolls = false});
    if (!subject_.own_lines) own_.draw_files_setback();
    draw_setback(query_);
    if (query_.busy() && progress("Running the method", query_.progress())) query_.cancel();
    if (count() == 0) return;
    const Stage& stage = (*query_.reply())[index_];
    heading(text("{} of {}: {}", index_ + 1, count(), stage.title));
    paragraph(stage.sentence);
    if (std::exchange(image_index_, index_) != index_) image_ = image_of(stage);
    const ImRect picture = paint_stage_axes(stage, available());
    if (stage.values.empty() || picture.GetHeight() < 1) return;
    image_.draw(picture, shading_of(stage, app.place.colours));
    paint_marks(stage, picture);
    controls::publish(id_of("Stage"), picture, {controls::Role::picture, "Stage", stage.title});
  }

  void draw_panel(App& app) override {
    subject_.draw(app);
    for (int index = 0; index < count(); ++index) {
      const std::string label = text("{}. {}", index + 1, (*query_.reply())[index].title);
      if (button(label, {.look = Look::menu, .selected = index == index_})) index_ = index;
    }
    if (subject_.own_lines) note("Of a long line, the first section is shown.");
  }

  [[nodiscard]] bool has_footer() const override { return true; }

  void draw_footer(App& /*app*/) override {
    const bool has_next = index_ + 1 < count();
    if (button("Back", {.icon = "arrow-left", .enabled = index_ > 0})) --index_;
    same_line();
    if (button("Next stage", {"arrow-right", Look::primary, full_width, false, has_next})) ++index_;
  }

 private:
  void follow(App& app) {
    std::optional<LineRef> line;
    if (!subject_.own_lines) {
      if (const SceneFiles* files = own_.files(app)) line = files->line;
    } else if (app.line() != nullptr) {
      line = line_ref(app.project(), *app.line());
    }
    if (std::string key = to_wire(line, subject_.method); std::exchange(key_, key) != key) {
      query_.reset();
      index_ = 0;
      image_index_ = -1;
    }
    if (line) query_.update(app.engine, {*line, subject_.method}, {Urgency::normal, line->files.main.key});
  }

  [[nodiscard]] int count() const { return query_.reply() != nullptr ? static_cast<int>(query_.reply()->size()) : 0; }

  Experiment& own_;
  Subject subject_{Method::symmetry};
  std::string key_;
  Query<ExplainMethod> query_;
  int index_ = 0;
  FloatImage image_;
  int image_index_ = -1;
};

}  // namespace

std::unique_ptr<Activity> make_stepper(Experiment& own) { return std::make_unique<Stepper>(own); }

}  // namespace rootecho::ui::lab
