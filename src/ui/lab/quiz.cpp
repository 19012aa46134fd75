// Quiz: the ground is covered, the student picks, and the picks are scored like a method's.
#include <algorithm>
#include <array>
#include <cmath>
#include <random>

#include "radargram/random.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/lab/activity.hpp"
#include "ui/lab/memory.hpp"
#include "ui/lab/setback.hpp"
#include "ui/lab/verdicts.hpp"

namespace rootecho::ui::lab {
namespace {

struct Level {
  int fewest_targets = 0;
  int most_targets = 0;
  double thinnest_radius_m = 0;
  Soil soil;
  Instrument instrument;
};

/// The targets take separate stretches of the line, so that each has an apex of its own.
Scene quiz_scene(QuizCode code) {
  constexpr int stretches = 7;
  constexpr double length_m = 3, end_m = 0.15;
  const std::array<Level, 3> levels{
      Level{2, 3, 0.018, {}, {.noise = 0.0004, .gain_db = 10}},
      Level{3, 5, 0.012, {.variation = 0.03, .stones_per_m2 = 4}, {.ringing = 0.15, .noise = 0.001, .gain_db = 12}},
      Level{3,
            6,
            0.007,
            {.layers = {{0.55, 12, 0.008, 0.02}}, .variation = 0.06, .stones_per_m2 = 10},
            {.ringing = 0.3, .noise = 0.002, .gain_db = 14, .jitter_ns = 0.01}}};
  const Level& level = levels[std::to_underlying(code.level)];
  Random random(code.number);
  Scene scene{.name = "Quiz",
              .soil = level.soil,
              .line = {length_m, 0.015, 14},
              .instrument = level.instrument,
              .seed = code.number};
  scene.soil.permittivity = std::round(random.uniform(5, 9));
  const auto to_mm = [](double metres) { return std::round(1000 * metres) / 1000; };
  int wanted = random.integer(level.fewest_targets, level.most_targets);
  for (int stretch = 0; stretch < stretches; ++stretch) {
    if (!random.chance(1.0 * wanted / (stretches - stretch))) continue;
    --wanted;
    const double along = (stretch + random.uniform(0.25, 0.75)) / stretches;
    scene.targets.push_back({Substance::root, to_mm(std::lerp(end_m, length_m - end_m, along)),
                             to_mm(random.uniform(0.12, 0.45)), to_mm(random.uniform(level.thinnest_radius_m, 0.028))});
  }
  return scene;
}

/// A false pick costs as much as a miss.
int points_of(const Tally& tally) {
  const int chances = tally.targets + tally.false_alarms;
  return chances == 0 ? 100 : static_cast<int>(std::lround(100.0 * tally.found / chances));
}

std::string_view remark_on(const Tally& tally) {
  if (points_of(tally) == 100) return "Every one found, and no hole dug in vain.";
  if (tally.false_alarms > tally.targets - tally.found) {
    return "Crossing arms, stones and the echo of a far side can all pass for an apex. Look for two arms of equal "
           "slope.";
  }
  return "Thin and deep objects echo faintly. Follow any slanting streak upwards, to where it levels out.";
}

class Quiz final : public Activity {
 public:
  explicit Quiz(const Experiment& own) : own_(own) {
    if (const auto link = read_link(state_.quiz, 0); link && *link) {
      load(**link);
    } else {
      state_.quiz.clear();
    }
  }

  [[nodiscard]] std::optional<LabLink> link() const override {
    return read_link(state_.quiz, 0).value_or(std::nullopt);
  }
  /// Following the same link again gives no second try.
  void open(const LabLink& link) override {
    if (fragment_of(link) != state_.quiz) start(link);
    state_.given = true;
  }
  void keep() override { state_.keep(); }

  void draw_pictures(App& app, const ImRect& area) override {
    if (state_.quiz.empty()) start_new(QuizLevel::easy);
    const Evaluation* evaluation = state_.revealed ? evaluate(app) : nullptr;
    const Drawn drawn = hidden_.draw(app, area, {.covered_soil = evaluation == nullptr, .read_out = false});
    if (!drawn.picture) return;
    if (evaluation != nullptr) {
      paint_verdicts(drawn.ground, evaluation->lines.front());
      paint_verdicts(*drawn.picture, evaluation->lines.front(), picked());
      return;
    }
    if (!state_.revealed && drawn.picture->gesture.tapped) toggle_pick(*drawn.picture);
    paint_picks(drawn);
  }

  void draw_panel(App& /*app*/) override {
    hidden_.draw_files_setback();
    draw_setback(query_);
    if (const Evaluation* evaluation = query_.reply()) {
      paragraph(text("{} points of 100", points_of(evaluation->total)), {title_type, theme().accent, true});
      draw_tally(evaluation->total);
      paragraph(remark_on(evaluation->total));
    } else {
      heading("What is buried here?");
      paragraph("Tap the apex of each hyperbola in the radargram. Tap a pick again to take it back.");
      paragraph(counted(state_.picks.size(), "pick"), {body_type, theme().accent, true});
      note("A false pick costs as much as a miss, and stones do not count.");
    }
    // A stray tap must not take a student away from the class's quiz.
    if (state_.given && !state_.revealed) return;
    section("Another quiz");
    const std::vector<std::string> levels{"Easy", "Medium", "Hard"};
    if (QuizLevel level = level_; segmented("Level", level, levels)) start_new(level);
    if (button("Hide the scene that I built", {"eye-off", Look::plain, full_width}))
      start({LabLink::Kind::quiz, own_.scene()});
    note("Share, in the bar, shows this quiz as a QR code for a whole class.");
  }

  [[nodiscard]] bool has_footer() const override { return true; }
  [[nodiscard]] bool has_short_panel() const override { return true; }
  [[nodiscard]] int panel_page() const override { return 2 * round_ + (state_.revealed ? 1 : 0); }

  void draw_footer(App& /*app*/) override {
    if (state_.revealed) {
      if (button("New quiz", {"dices", Look::primary, full_width})) start_new(level_);
      return;
    }
    if (!state_.given) {
      if (button("New quiz", {"dices"})) start_new(level_);
      same_line();
    }
    state_.revealed = button("Dig and score", {"shovel", Look::primary, full_width});
  }

 private:
  void start_new(QuizLevel level) {
    // Few enough digits to type.
    constexpr unsigned numbers = 10'000;
    start({.kind = LabLink::Kind::quiz, .code = QuizCode{level, static_cast<int>(std::random_device()() % numbers)}});
  }

  void start(const LabLink& link) {
    static_cast<QuizMemory&>(state_) = {fragment_of(link)};
    load(link);
  }

  void load(const LabLink& link) {
    hidden_.load(link.code ? quiz_scene(*link.code) : link.scene);
    if (link.code) level_ = link.code->level;
    query_.reset();
    ++round_;
  }

  [[nodiscard]] double velocity_m_per_ns() const {
    return velocity_from_permittivity(hidden_.scene().soil.permittivity);
  }

  [[nodiscard]] Findings picked() const {
    return {.targets = state_.picks,
            .velocity_m_per_ns = velocity_m_per_ns(),
            .antenna_separation_m = hidden_.scene().antenna.separation_m,
            .frequency_mhz = hidden_.scene().antenna.frequency_mhz};
  }

  void toggle_pick(const Picture& picture) {
    const ImVec2 tap = picture.gesture.pointer;
    const auto is_under_the_tap = [&](const Target& pick) {
      return ImLengthSqr(picture.to_screen(pick.apex) - tap) < touch_size * touch_size / 4;
    };
    if (std::erase_if(state_.picks, is_under_the_tap) > 0) return;
    constexpr float finger_error = 16;
    state_.finger_m = std::max(state_.finger_m, (picture.column_at(tap.x + finger_error) - picture.column_at(tap.x)) *
                                                    hidden_.scene().line.trace_spacing_m);
    const double time_ns = std::max(0.0, picture.time_ns(picture.row_at(tap.y)));
    state_.picks.push_back({.id = state_.picks.empty() ? 1 : state_.picks.back().id + 1,
                            .apex = picture.to_grid(tap),
                            .position_m = picture.shape->axes.position_m(picture.column_at(tap.x)),
                            .depth_m = {time_ns * velocity_m_per_ns() / 2},
                            .confidence = 1});
  }

  void paint_picks(const Drawn& drawn) const {
    for (const Target& pick : state_.picks) {
      {
        const Clip clip(drawn.picture->area);
        paint_ring(drawn.picture->to_screen(pick.apex), 13, ink::selected);
      }
      const Clip clip(drawn.ground.area);
      paint_cross(drawn.ground.to_screen(pick.position_m.value_or(0), pick.depth_m.value.value_or(0)), ink::selected);
    }
  }

  const Evaluation* evaluate(App& app) {
    const SceneFiles* files = hidden_.files(app);
    if (files == nullptr) return nullptr;
    const Scene& scene = hidden_.scene();
    const double tolerance_m = std::max(state_.finger_m, wavelength_m(scene.antenna, scene.soil.permittivity));
    return query_.update(app.engine,
                         {.lines = {{files->line, picked()}}, .truth = files->truth, .tolerance_m = tolerance_m},
                         {Urgency::interactive});
  }

  const Experiment& own_;
  Experiment hidden_;
  Remembered<QuizMemory> state_{"lab quiz"};
  Query<Evaluate> query_;
  QuizLevel level_ = QuizLevel::easy;
  int round_ = 0;
};

}  // namespace

std::unique_ptr<Activity> make_quiz(const Experiment& own) { return std::make_unique<Quiz>(own); }

}  // namespace rootecho::ui::lab
