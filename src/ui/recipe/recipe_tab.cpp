// The showing line's recipe: its steps, their effect on the spectrum and the picture, and its text.
#include <algorithm>

#include "project/requests/display.hpp"
#include "radargram/text.hpp"
#include "ui/graphics/plot.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/query.hpp"
#include "ui/recipe/step_editor.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

constexpr float spectrum_height = 170;
constexpr double spectrum_floor_db = -60;
/// The spectrum is shown up to this many times the centre frequency.
constexpr double spectrum_span = 4;

Series series_of(std::string name, const LineSpectrum::Reply& spectrum, double highest_mhz, ImU32 colour) {
  Series series{.name = std::move(name), .colour = colour};
  for (int bin = 0; bin < std::ssize(spectrum.decibels) && bin * spectrum.step_mhz <= highest_mhz; ++bin) {
    series.x.push_back(bin * spectrum.step_mhz);
    series.y.push_back(std::max<double>(spectrum.decibels[bin], spectrum_floor_db));
  }
  return series;
}

/// A new step goes after the others, except that cleaning comes before the first gain.
Recipe::iterator place_for(Recipe& steps, StepKind kind) {
  const auto cleans = [](StepKind other) { return step_info(other).family == StepFamily::cleaning; };
  return cleans(kind) ? std::ranges::find_if_not(steps, cleans, &Step::kind) : steps.end();
}

class RecipeTab final : public View {
 public:
  void draw(App& app) override {
    if (app.line() == nullptr) return;
    const LineRef line = line_ref(app.project(), *app.line());
    if (std::exchange(line_id_, app.place.line_id) != app.place.line_id) forget_line();
    const Route route{Urgency::interactive, line.files.main.key};
    raw_.update(app.engine, {with_recipe(line, "none")}, route);
    processed_.update(app.engine, {line}, route);
    if (processed_.take_news()) chosen_ = parse_recipe(processed_.reply()->steps).value_or(Recipe());

    const Recipe steps = steps_of(line);
    Recipe edited = steps;
    const std::string gesture = draw_steps(edited);
    draw_commands(app, line, edited);
    if (edited != steps) set_recipe(app, recipe_text(edited), gesture);
    draw_remarks();
    toggle("Before and after", comparing_);
    if (fold("Spectrum", true)) draw_spectrum(app, line, route);
    if (fold("As text")) draw_text(app, line);
  }

  void share_picture(App& app, ImRect& area) override {
    if (!comparing_) return;
    const LineRef line = line_ref(app.project(), *app.line());
    const ImRect half = cut_top(area, std::floor(area.GetHeight() / 2));
    before_.show(app.engine, before(line));
    before_.view = app.place.view;
    RadargramStyle style = radargram_style(app, app.findings());
    style.label = "Radargram before";
    if (const auto scene = before_.draw(half, style)) {
      const Recipe steps = steps_of(line);
      const std::string title = open_ < steps.size() ? text("Without: {}", step_info(steps[open_].kind).title) : "Raw";
      paint_tag({scene->area.Min.x + gap, scene->area.Min.y + gap}, title, align::top_left);
    }
    app.place.view = before_.view;
  }

 private:
  static constexpr std::size_t none_open = max_recipe_steps;

  static LineRef with_recipe(LineRef line, std::string recipe) {
    line.recipe = std::move(recipe);
    return line;
  }

  void forget_line() {
    raw_.reset();
    processed_.reset();
    spectra_ = {};
    chosen_.clear();
    open_ = none_open;
  }

  /// The engine knows what "auto" means for this line; the values stay open, so that they suit other lines too.
  [[nodiscard]] Recipe steps_of(const LineRef& line) const {
    if (line.recipe != "auto" || processed_.busy() || processed_.reply() == nullptr) {
      return parse_recipe(line.recipe).value_or(Recipe());
    }
    Recipe steps;
    for (const Step& step : chosen_) steps.push_back(make_step(step.kind));
    return steps;
  }

  /// The line without the open step, or raw while none is open.
  [[nodiscard]] LineRef before(const LineRef& line) const {
    Recipe steps = steps_of(line);
    if (open_ >= steps.size()) return with_recipe(line, "none");
    steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(open_));
    return with_recipe(line, recipe_text(steps));
  }

  static void set_recipe(App& app, const std::string& recipe, const std::string& gesture = {}) {
    const std::optional<std::string> own = recipe == app.project().recipe ? std::nullopt : std::optional(recipe);
    app.edit_line(app.place.line_id, [&](Line& line) { line.recipe = own; }, gesture);
    app.place.raw = false;
  }

  /// Names the gesture while a value is being tuned, so that a drag undoes in one go.
  std::string draw_steps(Recipe& steps) {
    if (steps.empty()) note("There are no steps: the line is shown as it was recorded.");
    std::string gesture;
    std::pair acted(StepAction::none, none_open);
    for (std::size_t index = 0; index < steps.size(); ++index) {
      const Scope scope(static_cast<int>(index));
      const auto values = steps[index].values;
      const bool known = index < chosen_.size() && chosen_[index].kind == steps[index].kind;
      const StepAction action =
          edit_step(steps[index], known ? &chosen_[index] : nullptr, raw_.reply(), index == open_);
      if (action != StepAction::none) acted = {action, index};
      if (steps[index].values != values) gesture = text("step {} of line {}", index, line_id_);
    }
    act(steps, acted.first, acted.second);
    return gesture;
  }

  void act(Recipe& steps, StepAction action, std::size_t index) {
    if (action == StepAction::open_or_close) open_ = index == open_ ? none_open : index;
    if (action == StepAction::move_up && index > 0) std::swap(steps[index], steps[--open_]);
    if (action == StepAction::move_down && index + 1 < steps.size()) std::swap(steps[index], steps[++open_]);
    if (action == StepAction::remove) {
      steps.erase(steps.begin() + static_cast<std::ptrdiff_t>(index));
      open_ = none_open;
    }
  }

  void draw_commands(App& app, const LineRef& line, Recipe& steps) {
    const float width = share(2);
    if (const auto kind = choose_new_step(steps.size() < max_recipe_steps, width)) {
      const auto added = steps.insert(place_for(steps, *kind), make_step(*kind));
      open_ = added - steps.begin();
    }
    same_line();
    if (button("Automatic", {"wand-sparkles", Look::plain, width, false, line.recipe != "auto"})) {
      set_recipe(app, "auto");
      open_ = none_open;
    }
    const std::vector<Line>& lines = app.project().lines;
    const bool differs = std::ranges::any_of(lines, [](const Line& other) { return other.recipe.has_value(); });
    if (lines.size() > 1 && button("Apply to all lines", {"layers", Look::primary, full_width, false, differs})) {
      app.tell(Tone::success, text("The recipe now applies to {}.", counted(lines.size(), "line")));
      app.edit([&](Project& project) {
        project.recipe = line.recipe;
        for (Line& other : project.lines) other.recipe.reset();
      });
    }
  }

  void draw_remarks() const {
    if (const Error* error = processed_.error()) notice(Tone::error, sentence(error->cause));
    if (processed_.reply() == nullptr) return;
    for (const std::string& warning : processed_.reply()->warnings) notice(Tone::warning, sentence(warning));
  }

  void draw_spectrum(App& app, const LineRef& line, const Route& route) {
    const auto* earlier = spectra_[0].update(app.engine, {before(line)}, route);
    const auto* later = spectra_[1].update(app.engine, {line}, route);
    if (raw_.reply() == nullptr) return;
    if (!raw_.reply()->axes.timed) return note("Give the picture's time window to see its frequencies.");
    const double highest_mhz = spectrum_span * raw_.reply()->antenna.frequency_mhz.value_or(0);
    std::vector<Series> curves;
    if (earlier != nullptr) {
      curves.push_back(
          series_of(open_ == none_open ? "Raw" : "Without this step", *earlier, highest_mhz, theme().info));
    }
    if (later != nullptr) curves.push_back(series_of("Processed", *later, highest_mhz, theme().accent));
    plot("Spectrum chart", spectrum_height, curves, {"Frequency (MHz)", 0, highest_mhz},
         {"Amplitude (dB)", spectrum_floor_db, 0});
  }

  /// Half-typed text stays in the field, and reaches the project once it is a recipe.
  void draw_text(App& app, const LineRef& line) {
    constexpr int field_lines = 4;
    if (std::exchange(typed_for_, line.recipe) != line.recipe) typed_ = line.recipe;
    const bool changed =
        text_field("Recipe text", typed_, {.placeholder = "dewow,background,agc", .lines = field_lines});
    const auto steps = parse_recipe(typed_);
    if (!steps) return notice(Tone::warning, sentence(steps.error().cause));
    if (changed) set_recipe(app, typed_for_ = typed_, text("recipe text of line {}", line_id_));
    note("The same text works after --recipe on the command line. With the values that were chosen for this line:");
    paragraph(recipe_text(chosen_), {small_type});
  }

  int line_id_ = 0;
  std::size_t open_ = none_open;
  bool comparing_ = false;
  Query<DescribeLine> raw_;
  Query<DescribeLine> processed_;
  std::array<Query<LineSpectrum>, 2> spectra_;
  /// The steps as the engine last ran them.
  Recipe chosen_;
  RadargramView before_;
  std::string typed_;
  std::string typed_for_;
};

const Registered<ViewEntry> entry{{Slot::side_tab, "Recipe", "sliders-horizontal", 20, make_view<RecipeTab>}};

}  // namespace
}  // namespace rootecho::ui
