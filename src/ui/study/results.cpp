// What a study found: the overview, one tree, and charts.
#include <algorithm>

#include "project/recipe.hpp"
#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/table.hpp"
#include "ui/platform/page.hpp"
#include "ui/study/panels.hpp"

namespace rootecho::ui {
namespace {

using enum Statistic;

std::string number_text(std::optional<double> value) { return value ? figures(*value) : "–"; }

/// "12.1 L (9.5–14)".
std::string ranged(const Estimate& estimate, std::string_view unit = {}, double scale = 1) {
  if (!estimate.value) return "–";
  std::string value = text("{}{}{}", figures(*estimate.value * scale), unit.empty() ? "" : " ", unit);
  if (!estimate.low || !estimate.high) return value;
  return text("{} ({}–{})", value, figures(*estimate.low * scale), figures(*estimate.high * scale));
}

std::string ranged(const Estimate& length_m, const LengthUnit& unit) {
  return ranged(length_m, unit.name, unit.per_metre);
}

Cell state_of(const App& app, const TreeSummary& tree) {
  if (tree.placed_lines == 0) return {"not placed", {}, theme().warning};
  if (const int left = unfinished_lines(app, tree.name); left > 0) return {text("{} to read", left), {}, theme().muted};
  if (tree.concerns.empty()) return {"ready", 0, theme().accent};
  return {text("{} to check", tree.concerns.size()), tree.concerns.size(), theme().warning};
}

void show_tree(App& app, const std::string& tree, int line_id, std::string workspace) {
  const std::vector<Line>& lines = app.project().lines;
  const auto first = std::ranges::find(lines, tree, &Line::tree);
  if (first == lines.end()) return;
  app.select(line_id != 0 ? line_id : first->id);
  app.place.workspace = std::move(workspace);
}

void draw_figures(const TreeSummary& tree, Units units) {
  const Zone& whole = tree.whole;
  section("With 90% ranges");
  fact("Scanned", length_text(whole.scanned_m, long_unit(units)));
  fact("Targets, with stones", std::to_string(whole.targets.value_or(0)));
  fact("Root crossings", ranged(whole[count]));
  fact("For a metre of line", ranged(whole[roots_per_m]));
  fact("Median depth", ranged(whole[median_depth_m], short_unit(units)));
  fact("95% lie above", ranged(whole[depth_p95_m], short_unit(units)));
  fact("95% lie within", ranged(whole[spread_p95_m], long_unit(units)));
  fact("With a diameter", number_text(whole[count_sized].value));
  fact("Cross-section", ranged(whole[cross_section_cm2], "cm²"));
  fact("Linked length", ranged(whole[linked_length_m], long_unit(units)));
  fact("Linked volume", ranged(whole[linked_volume_l], "L"));
  fact("Dry biomass", ranged(tree.biomass_kg, "kg"));
  if (!tree.biomass_kg.value) note("No kilograms: " + tree.biomass_kg.reason);
}

void draw_concerns(App& app, const TreeSummary& tree) {
  for (int index = 0; index < std::ssize(tree.concerns); ++index) {
    const Concern& concern = tree.concerns[index];
    const Scope scope(index);
    notice(Tone::warning, concern.words);
    if (concern.line != 0 && button("Look at the line", {"eye", Look::quiet})) {
      show_tree(app, tree.name, concern.line, "Lines");
    }
  }
}

void draw_own_cells(App& app, const std::string& tree) {
  const Study& study = app.project().study;
  if (!study.columns.empty()) section("Your columns");
  for (int column = 0; column < std::ssize(study.columns); ++column) {
    if (std::string words = own_cell(study, tree, column); text_field(study.columns[column], words)) {
      app.edit([&](Project& project) { set_own_cell(project.study, tree, column, words); },
               text("cell {} {}", tree, column));
    }
  }
}

void paint_shape(const Shape& shape, ImVec2 corner, float pixels_per_mm) {
  const auto on_screen = [&](PlanPoint point) { return corner + ImVec2(point.x_m, point.y_m) * pixels_per_mm; };
  const ImU32 colour = IM_COL32(shape.paint.red, shape.paint.green, shape.paint.blue, shape.paint.alpha);
  const float size = static_cast<float>(shape.size_mm) * pixels_per_mm;
  if (shape.form == Form::label) {
    paint_text(on_screen(shape.points.front()), shape.words, {size, colour},
               shape.align == Align::centre ? align::centre : align::left);
  } else if (shape.form == Form::dot) {
    canvas().AddCircleFilled(on_screen(shape.points.front()), size / 2, colour);
  } else {
    for (const PlanPoint point : shape.points) canvas().PathLineTo(on_screen(point));
    canvas().PathStroke(colour, 0, std::max(1.0F, size));
  }
}

}  // namespace

int unfinished_lines(const App& app, const std::string& tree) {
  return std::ranges::count_if(app.project().lines, [&](const Line& line) {
    return line.tree == tree && !app.analysis.status(line.id).finished;
  });
}

std::optional<int> draw_overview(const App& app, const StudyResults& results, int selected, float height) {
  constexpr float column_width = 84;
  const LengthUnit along = long_unit(app.project().units), down = short_unit(app.project().units);
  std::vector<Column> columns{
      {"Tree", "", 1.3F, true}, {"State", "", 1.3F, true},         {"Roots"},
      {"Density", "a metre"},   {"Depth", std::string(down.name)}, {"Scanned", std::string(along.name)}};
  if (results.biomass.applied) columns.insert(columns.end() - 1, {"Biomass", "kg"});
  columns.push_back({"Targets"});
  const Study& study = app.project().study;
  const int first_own = static_cast<int>(columns.size());
  for (const std::string& name : study.columns) columns.push_back({name, "", 1.3F, true});
  columns.resize(std::clamp<std::size_t>(available().GetWidth() / column_width, 3, columns.size()));
  const auto cell = [&](int row, int column) -> Cell {
    const TreeSummary& tree = results.trees[row];
    if (column >= first_own) return {own_cell(study, tree.name, column - first_own)};
    const std::string& title = columns[column].title;
    if (title == "Tree") return {label_of(tree.name)};
    if (title == "State") return state_of(app, tree);
    if (title == "Scanned") return {bare_length(tree.whole.scanned_m, along), tree.whole.scanned_m};
    if (unfinished_lines(app, tree.name) > 0) return {"–"};
    if (title == "Depth") return {bare_estimate(tree.whole[median_depth_m], down), tree.whole[median_depth_m].value};
    if (title == "Targets") return {tree.whole.targets ? std::to_string(*tree.whole.targets) : "–", tree.whole.targets};
    if (title == "Biomass") return {number_text(tree.biomass_kg.value), tree.biomass_kg.value};
    const std::optional<double> value = tree.whole[title == "Roots" ? count : roots_per_m].value;
    return {value ? text("{:.{}f}", *value, title == "Roots" ? 0 : 2) : "–", value};
  };
  return table("Tree", columns, static_cast<int>(results.trees.size()), cell, {selected, height});
}

void TreeTab::draw(App& app, const TreeSummary& tree) {
  const Scope scope(tree.name);
  heading(label_of(tree.name));
  if (button("Its lines", {"radar", Look::plain, share(2)})) show_tree(app, tree.name, 0, "Lines");
  same_line();
  if (button("Its map", {"map", Look::plain, full_width})) show_tree(app, tree.name, 0, "Map");
  if (const int left = unfinished_lines(app, tree.name); left > 0) {
    note(text("Still reading {}…", counted(left, "line")));
  } else {
    draw_concerns(app, tree);
    if (tree.mapped_lines > 0) draw_figures(tree, app.project().units);
  }
  draw_own_cells(app, tree.name);
  if (fold("Exceptions for this tree")) draw_recipe(app, tree.name);
}

void TreeTab::draw_recipe(App& app, const std::string& tree) {
  const auto first = std::ranges::find(app.project().lines, tree, &Line::tree);
  if (first == app.project().lines.end()) return;
  const auto edit_lines = [&](const std::function<void(Line&)>& change) {
    app.edit([&](Project& project) {
      for (Line& line : project.lines) {
        if (line.tree == tree) change(line);
      }
    });
  };
  if (auto permittivity = first->settings.permittivity;
      number_field("Soil permittivity", permittivity, {.low = 1, .high = 81, .placeholder = "as the study"})) {
    edit_lines([&](Line& line) { line.settings.permittivity = permittivity; });
  }
  if (std::exchange(recipe_of_, tree) != tree) recipe_ = first->recipe.value_or("");
  text_field("Recipe", recipe_, {.placeholder = "as the study"});
  if (!button("Use this recipe", {.width = full_width, .enabled = recipe_ != first->recipe.value_or("")})) return;
  if (const auto parsed = parse_recipe(recipe_); !recipe_.empty() && !parsed) return app.tell(parsed.error());
  edit_lines([&](Line& line) { line.recipe = recipe_.empty() ? std::nullopt : std::optional(recipe_); });
}

void ChartView::draw(App& app, const Chart& chart, const ImRect& area) {
  constexpr float pixels_per_mm = 4.5F;
  const DrawChart request{chart, area.GetWidth() / pixels_per_mm, area.GetHeight() / pixels_per_mm,
                          !app.place.light_theme};
  const auto* shapes = shapes_.update(app.engine, request, {Urgency::interactive});
  if (shapes == nullptr) return;
  const Clip clip(area);
  for (const Shape& shape : *shapes) paint_shape(shape, area.Min, pixels_per_mm);
  if (!shapes_.busy()) controls::publish_text(area, chart.title);
}

Job save_chart(App& app, WriteChart request) {
  const Result<OutputFile> file = co_await ask(app.engine, request, {Urgency::interactive});
  if (!file) co_return failure(file);
  const auto files = co_await stamped(app.engine, app.project(), {*file});
  co_return files.transform([](const auto& made) { page::download(made.front().name, made.front().bytes); });
}

}  // namespace rootecho::ui
