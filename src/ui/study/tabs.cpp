// What the user gives a study and takes from it: its set-up, weighings and files.
#include <algorithm>
#include <ranges>
#include <set>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/fields.hpp"
#include "ui/kit/format.hpp"
#include "ui/kit/table.hpp"
#include "ui/map/editor.hpp"
#include "ui/platform/page.hpp"
#include "ui/saving/store.hpp"
#include "ui/study/panels.hpp"

namespace rootecho::ui {
namespace {

constexpr std::string_view archive_name = "study.zip";

Job load_columns(App& app, FileRef file) {
  const Result<Study> added = co_await ask(app.engine, ReadTreeColumns{file}, {Urgency::interactive});
  if (!added) co_return failure(added, file.path);
  std::vector<std::string> strangers;
  app.edit([&](Project& project) { strangers = add_own_columns(project, *added); });
  if (!strangers.empty()) {
    app.tell(Tone::warning,
             text("{}: {} no tree of this study, such as '{}'.", file_name(file.path),
                  strangers.size() == 1 ? "1 row names" : text("{} rows name", strangers.size()), strangers.front()));
  }
  co_return Result<void>();
}

Job load_weighings(App& app, FileRef file) {
  const auto weighings = co_await ask(app.engine, ReadWeighings{file}, {Urgency::interactive});
  if (!weighings) co_return failure(weighings, file.path);
  app.edit([&](Project& project) { project.study.weighings = *weighings; });
  co_return Result<void>();
}

Job download(App& app, StudyResults results, std::string name) {
  const auto files = co_await study_files(app.engine, app.project(), std::move(results));
  if (!files) co_return failure(files);
  if (name == archive_name) {
    page::download_archive(name, *files);
  } else {
    page::download(name, std::ranges::find(*files, name, &OutputFile::name)->bytes);
  }
  co_return Result<void>();
}

void draw_calibrations(const Biomass& biomass) {
  const auto cell = [&](int row, int column) -> Cell {
    const Calibration& calibration = biomass.calibrations[row];
    if (column == 0) return {label_of(calibration.index)};
    if (column == 1) return {figures(calibration.error_kg_per_m2), calibration.error_kg_per_m2};
    return {text("{:.2f}", calibration.skill), calibration.skill};
  };
  section("Leaving out one weighing at a time");
  table("Index", {{"Index", "", 1.7F, true}, {"Error", "kg/m²"}, {"R²"}}, static_cast<int>(biomass.calibrations.size()),
        cell, {biomass.applied.value_or(-1)});
}

void draw_index_choice(App& app) {
  std::vector<std::string> options{"the best"};
  for (std::size_t index = 0; index < index_count; ++index)
    options.push_back(label_of(static_cast<BiomassIndex>(index)));
  const std::optional<BiomassIndex> index = app.project().study.index;
  if (int chosen = index ? 1 + std::to_underlying(*index) : 0; choice("Index to apply", chosen, options)) {
    app.edit([&](Project& project) {
      project.study.index = chosen == 0 ? std::nullopt : std::optional(static_cast<BiomassIndex>(chosen - 1));
    });
  }
}

void draw_channel_choice(int& channel, int channels) {
  channel = std::min(channel, channels - 1);
  if (channels == 1) return;
  std::vector<std::string> names;
  names.reserve(channels);
  for (int each = 0; each < channels; ++each) names.push_back(text("channel {}", each + 1));
  choice("Channel", channel, names);
  note("The other channels are closed, as each root would count twice.");
}

}  // namespace

void SetUpTab::draw(App& app) {
  const std::vector<Line>& lines = app.project().lines;
  if (std::ranges::any_of(lines, [](const Line& line) { return line.placements.empty(); })) draw_rings(app);
  draw_columns(app);
  divider();
  if (auto files = file_button("Add a folder of trees", Pick::folder, {"folder-open", Look::plain, full_width})) {
    app.open(std::move(*files));
  }
}

void SetUpTab::draw_rings(App& app) {
  constexpr double largest_m = 500;
  const Project& project = app.project();
  const auto is_loose = [](const Line& line) { return line.tree.empty() && line.placements.empty(); };
  const auto in_another_folder = [&](const Line& line) {
    return folder_of(line.files.main.path) != folder_of(project.lines.front().files.main.path);
  };
  if (std::ranges::any_of(project.lines, is_loose) && std::ranges::any_of(project.lines, in_another_folder) &&
      button("Make each folder a tree", {"tree-deciduous", Look::plain, full_width})) {
    app.edit(name_trees_by_folder);
  }
  section("One pattern of rings for all trees");
  number_field("First ring", rings_.first_radius_m, in_metres(project.units, {.low = 0.05, .high = largest_m}));
  number_field("Ring spacing", rings_.spacing_m, in_metres(project.units, {.low = -largest_m, .high = largest_m}));
  if (bearing_field("Start bearing", rings_.start_deg)) rings_.end_deg = rings_.start_deg;
  if (int way = rings_.clockwise ? 1 : 0; segmented("Direction", way, {"Anticlockwise", "Clockwise"})) {
    rings_.clockwise = way == 1;
  }
  std::set<std::string> unplaced;
  int channels = 1;
  for (const Line& line : project.lines) {
    if (!line.placements.empty()) continue;
    unplaced.insert(line.files.main.key);
    channels = std::max(channels, line.channel + 1);
  }
  draw_channel_choice(channel_, channels);
  if (button("Place " + counted(unplaced.size(), "line"), {"map-pin", Look::primary, full_width})) {
    Result<void> placed;
    app.edit([&](Project& changed) {
      keep_channel(changed, channel_);
      placed = place_rings(changed, rings_);
    });
    if (!placed) app.tell(placed.error());
  }
  note("Each tree's files are taken in order. A tree that differs can be placed on its map.");
}

void SetUpTab::draw_columns(App& app) {
  const Study& study = app.project().study;
  section("Your columns");
  note("Species, treatment, date and the like go into the tables, and group the plots.");
  for (int column = 0; column < std::ssize(study.columns); ++column) {
    const Scope scope(column);
    inline_text(study.columns[column], {}, available().GetWidth() - touch_size - gap);
    same_line();
    if (icon_button("Remove " + study.columns[column], "trash-2")) {
      app.edit([&](Project& project) { remove_own_column(project.study, column); });
    }
  }
  text_field("New column", new_column_, {.placeholder = "species"});
  if (const std::string name(trimmed(new_column_));
      button("Add the column", {.icon = "plus", .width = full_width, .enabled = !name.empty()})) {
    app.edit([&](Project& project) { add_own_column(project.study, name); });
    new_column_.clear();
  }
  const auto files = file_button("Load a table of trees", Pick::files, {"table", Look::plain, full_width});
  if (files && !files->empty()) app.run("Reading the table", load_columns(app, files->front()));
}

void draw_biomass_tab(App& app, const Biomass& biomass) {
  constexpr std::size_t most_remarks = 5;
  const std::size_t weighings = app.project().study.weighings.size();
  if (weighings == 0) {
    paragraph("Kilograms need a calibration: the dry roots of five or more cores or digs on the lines.");
    note("A CSV file with the columns tree, x_m, y_m, radius_m and dry_kg. For a whole tree, leave the place empty.");
  } else if (biomass.applied) {
    const Calibration& applied = biomass.calibrations[*biomass.applied];
    notice(Tone::success,
           text("Calibrated on {} by {}.", counted(applied.points.size(), "weighing"), label_of(applied.index)));
  } else {
    notice(Tone::warning, "No kilograms: " + biomass.reason);
  }
  const auto files =
      file_button("Load weights", Pick::files, {"shovel", weighings == 0 ? Look::primary : Look::plain, full_width});
  if (files && !files->empty()) app.run("Reading the weights", load_weighings(app, files->front()));
  if (weighings == 0) return;
  if (!biomass.calibrations.empty()) draw_calibrations(biomass);
  draw_index_choice(app);
  for (const std::string& remark : biomass.remarks | std::views::take(most_remarks)) note(sentence(remark));
  if (biomass.remarks.size() > most_remarks) note(text("{} are left out in all.", biomass.remarks.size()));
  if (button("Remove the weights", {"trash-2", Look::quiet})) {
    app.edit([](Project& project) { project.study.weighings.clear(); });
  }
}

void draw_files_tab(App& app, const StudyResults& results, bool complete) {
  const bool ready = complete && !results.methods.empty();
  const auto offer = [&](std::string_view label, std::string_view name, std::string_view icon, Look look) {
    if (!button(label, {.icon = icon, .look = look, .width = full_width, .enabled = ready})) return;
    app.run(text("Writing {}", name), download(app, results, std::string(name)));
  };
  offer("Download the study", archive_name, "download", Look::primary);
  offer("trees.csv", "trees.csv", "table", Look::plain);
  if (fold("Other files")) {
    for (const char* name : {"trees-long.csv", "dictionary.csv", "indices.csv", "calibration.csv", "concerns.csv",
                             "methods.txt", "provenance.json"}) {
      offer(name, name, "file-text", Look::quiet);
    }
  }
  if (!ready)
    return note(complete ? "Place the lines first."
                         : "The files are ready once every line has been read and summed up.");
  section("To repeat it by a script");
  if (button("Download the project", {"save", Look::plain, full_width})) store::download(app.project());
  note("rootecho survey PROJECT.rootecho -o out");
  note("This command writes the same tables to the byte, and every tree's maps.");
  section("Methods");
  paragraph(results.methods);
}

}  // namespace rootecho::ui
