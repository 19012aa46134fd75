// Lessons: the list, and one lesson step by step up to its question.
#include <algorithm>
#include <cmath>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/lesson_aids.hpp"
#include "ui/lab/memory.hpp"

namespace rootecho::ui::lab {
namespace {

constexpr double first_guess_m_per_ns = 0.14;

class LessonPlayer final : public Activity {
 public:
  LessonPlayer() {
    const bool was_choosing = at_.choosing;
    at_.lesson = std::clamp(at_.lesson, 0, static_cast<int>(lessons().size()) - 1);
    // A question stands beside the pictures of the step before it.
    const int page = std::clamp(at_.page, 0, step_count());
    go_to(at_.lesson, std::min(page, step_count() - 1));
    at_.page = page;
    at_.choosing = was_choosing;
  }

  [[nodiscard]] std::optional<LabLink> link() const override {
    return LabLink{.kind = LabLink::Kind::lesson, .lesson = at_.lesson};
  }
  void open(const LabLink& link) override { go_to(link.lesson, 0); }
  void keep() override { at_.keep(); }

  void draw_pictures(App& app, const ImRect& area) override {
    Showing showing = step().showing;
    showing.covered_soil = showing.covered_soil && !done_ && !at_question();
    const Drawn drawn = experiment_.draw(app, area, showing);
    paint_aid(step(), attempt(), drawn, app.project().units);
    // Not in the middle of a drag, which may only be passing through.
    if (step().is_done != nullptr && !ImGui::IsMouseDown(0) && step().is_done(attempt())) done_ = true;
  }

  void draw_panel(App& app) override {
    if (at_.choosing) {
      draw_list();
      return;
    }
    draw_title();
    at_question() ? draw_question() : draw_step(app.project().units);
  }

  [[nodiscard]] bool has_footer() const override { return !at_.choosing; }
  [[nodiscard]] int panel_page() const override { return at_.choosing ? 0 : turns_; }

  void draw_footer(App& /*app*/) override {
    at_.choosing = icon_button("All lessons", "list");
    same_line();
    if (button("Back", {.icon = "arrow-left", .enabled = at_.page > 0})) go_to(at_.lesson, at_.page - 1);
    same_line();
    if (!at_question()) {
      if (button(done_ ? "Next" : "Skip", {"arrow-right", done_ ? Look::primary : Look::plain, full_width})) {
        go_to(at_.lesson, at_.page + 1);
      }
      return;
    }
    const bool is_last = at_.lesson + 1 == std::ssize(lessons());
    if (button(is_last ? "Finish" : "Next lesson", {{}, is_solved() ? Look::primary : Look::plain, full_width})) {
      go_to(is_last ? 0 : at_.lesson + 1, 0);
      at_.choosing = is_last;
    }
  }

 private:
  [[nodiscard]] const Lesson& lesson() const { return lessons()[at_.lesson]; }
  [[nodiscard]] int step_count() const { return static_cast<int>(lesson().steps.size()); }
  [[nodiscard]] bool at_question() const { return at_.page == step_count(); }
  [[nodiscard]] bool is_finished(int index) const { return std::ranges::contains(at_.finished, index); }
  [[nodiscard]] bool is_solved() const { return answer_ != nullptr && answer_->right; }
  [[nodiscard]] const LessonStep& step() const { return lesson().steps[std::min(at_.page, step_count() - 1)]; }
  [[nodiscard]] Attempt attempt() const {
    return {experiment_, experiment_.scene(), experiment_.scene().targets.front(), guessed_m_per_ns_};
  }

  void go_to(int lesson_index, int page) {
    at_.lesson = lesson_index;
    at_.page = page;
    answer_ = nullptr;
    at_.choosing = false;
    ++turns_;
    if (at_question()) return;
    experiment_.load(step().scene);
    experiment_.start_walk(step().scene.line.length_m * (step().showing.walked_only ? 0.05 : 0.25));
    experiment_.recipe = step().recipe;
    guessed_m_per_ns_ = first_guess_m_per_ns;
    done_ = false;
  }

  void draw_list() {
    heading("Choose a lesson");
    for (int index = 0; index < std::ssize(lessons()); ++index) {
      const Lesson& listed = lessons()[index];
      if (list_item(listed.title, {listed.summary, listed.icon, is_finished(index) ? "Done" : ""})) go_to(index, 0);
    }
  }

  void draw_title() const {
    heading(text("{}. {}", at_.lesson + 1, lesson().title));
    const float width = share(step_count() + 1);
    for (int page = 0; page <= step_count(); ++page) {
      if (page > 0) same_line();
      fill(reserve(4, width), page <= at_.page ? theme().accent : theme().line, 2);
    }
  }

  /// The task and its controls come before the finding, so that nothing moves under a finger.
  void draw_step(Units units) {
    paragraph(step().words);
    paragraph(step().task, {body_type, theme().accent, true});
    draw_knobs(experiment_, step().knobs, units);
    if (step().couple != nullptr) {
      Scene scene = experiment_.scene();
      step().couple(scene);
      if (to_wire(scene) != to_wire(experiment_.scene())) experiment_.change(std::move(scene));
    }
    if (step().aid == Aid::guessed_curve) {
      slider("Your velocity", guessed_m_per_ns_, {0.05, 0.16, text("{:.3f} m/ns", guessed_m_per_ns_), 0.001});
    }
    if (const auto& processing = step().processing) {
      if (bool on = experiment_.recipe == processing->recipe_when_on; toggle(processing->label, on)) {
        experiment_.recipe = on ? processing->recipe_when_on : step().recipe;
        done_ = true;
      }
    }
    if (done_) draw_feedback(Tone::success, step().finding);
  }

  void draw_question() {
    paragraph(lesson().question, {.bold = true});
    for (const Answer& answer : lesson().answers) {
      const bool chosen = &answer == answer_;
      const std::string_view icon = !chosen ? "" : answer.right ? "check" : "x";
      const Look look = chosen && !answer.right ? Look::danger : Look::plain;
      if (button(answer.words, {icon, look, full_width, chosen && answer.right})) answer_ = &answer;
    }
    if (answer_ == nullptr) return;
    if (is_solved() && !is_finished(at_.lesson)) at_.finished.push_back(at_.lesson);
    draw_feedback(is_solved() ? Tone::success : Tone::warning, answer_->reason);
    if (is_solved()) note(text("{} of {} lessons finished", at_.finished.size(), lessons().size()));
  }

  /// On a small screen it lies under the fold, so it scrolls into sight once.
  void draw_feedback(Tone tone, std::string_view words) {
    notice(tone, words);
    if (std::string key = text("{} {}", turns_, words); key != seen_feedback_) {
      // The panel learns its new height a frame later.
      if (std::exchange(new_feedback_, key) == key) seen_feedback_ = key;
      ImGui::ScrollToItem(ImGuiScrollFlags_KeepVisibleEdgeY);
    }
  }

  Experiment experiment_;
  Remembered<LessonMemory> at_{"lab lessons"};
  int turns_ = 0;
  bool done_ = false;
  double guessed_m_per_ns_ = first_guess_m_per_ns;
  const Answer* answer_ = nullptr;
  std::string new_feedback_;
  std::string seen_feedback_;
};

}  // namespace

std::unique_ptr<Activity> make_lessons() { return std::make_unique<LessonPlayer>(); }

}  // namespace rootecho::ui::lab
