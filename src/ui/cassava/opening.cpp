#include "ui/cassava/opening.hpp"

#include <algorithm>

#include "project/cassava_trial.hpp"
#include "radargram/text.hpp"
#include "ui/cassava/session.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui {
namespace {

bool is_harvest(const FileRef& table) { return lower_case(file_name(table.path)).contains("harvest"); }

/// The rows of the tables that were opened together.
struct Tables {
  std::optional<std::vector<PlantRow>> plants;
  std::optional<std::vector<PlantRow>> harvest;
};

Job read_plants(App& app, FileRef table, Tables& tables) {
  auto rows = co_await ask(app.engine, ReadPlantTable{table}, {Urgency::interactive});
  if (!rows) co_return failure(rows, table.path);
  app.tell(Tone::info, text("{} is the plant table, with {}.", file_name(table.path), counted(rows->size(), "row")));
  if (std::ranges::any_of(*rows, [](const PlantRow& row) { return row.volume.has_value(); })) tables.harvest = *rows;
  tables.plants = std::move(*rows);
  co_return Result<void>();
}

Job read_harvest(App& app, FileRef table, Tables& tables) {
  const ReadHarvest request{table, tables.plants.value_or(app.project().cassava.plants)};
  auto rows = co_await ask(app.engine, request, {Urgency::interactive});
  if (!rows) co_return failure(rows, table.path);
  app.tell(Tone::info, text("{} is the harvest, with {}.", file_name(table.path), counted(rows->size(), "volume")));
  tables.harvest = std::move(*rows);
  co_return Result<void>();
}

Job replace_harvest(App& app, FileRef table) {
  Tables tables;
  const auto read = co_await read_harvest(app, std::move(table), tables);
  if (tables.harvest) app.edit([&](Project& project) { set_harvest(project.cassava, *tables.harvest); });
  co_return read;
}

void add_to_trial(CassavaTrial& trial, const std::vector<CassavaScan>& scans, const Tables& tables) {
  // Simulated plants must not join a real ranking.
  const auto is_sample = [](const CassavaScan& scan) { return scan.sample.has_value(); };
  if (!scans.empty() && std::ranges::any_of(trial.scans, is_sample)) trial = {};
  add_scans(trial, scans);
  if (tables.plants) set_plants(trial, *tables.plants);
  if (tables.harvest) set_harvest(trial, *tables.harvest);
}

void show(App& app, const std::string& scan) {
  cassava_session().scan = scan;
  app.place.workspace = "Cassava";
}

Job read_files(App& app, std::vector<FileRef> files) {
  auto grouped = co_await ask(app.engine, GroupScans{std::move(files)}, {Urgency::interactive});
  if (!grouped) co_return failure(grouped);
  for (const std::string& warning : grouped->warnings) app.tell(Tone::warning, warning);
  if (grouped->scans.empty() && grouped->tables.empty())
    co_return failure(ErrorKind::missing_file, "no slices were found. Name them <scan>_<L|R>_<number>.png.");
  // A harvest may name its plants by the plant table's IDs, so it comes last.
  std::ranges::stable_sort(grouped->tables, {}, is_harvest);
  Tables tables;
  for (const FileRef& table : grouped->tables) {
    const auto read = co_await (is_harvest(table) ? read_harvest : read_plants)(app, table, tables);
    if (!read) app.tell(read.error());
  }
  if (grouped->scans.empty() && !tables.plants && !tables.harvest) co_return Result<void>();
  // One edit, as every change to the plant table has the scans measured again.
  app.edit([&](Project& project) { add_to_trial(project.cassava, grouped->scans, tables); });
  if (!grouped->scans.empty()) show(app, grouped->scans.front().name);
  if (app.project().cassava.scans.empty() && grouped->scans.empty()) app.tell(Tone::info, "Now open the scans.");
  co_return Result<void>();
}

Job read_sample(App& app) {
  const auto trial = co_await ask(app.engine, SampleTrial{}, {Urgency::interactive});
  if (!trial) co_return failure(trial);
  if (!app.project().cassava.scans.empty())
    app.tell(Tone::info, "The sample replaced your trial; Undo brings it back.");
  app.edit([&](Project& project) { project.cassava = *trial; });
  show(app, trial->scans.front().name);
  co_return Result<void>();
}

}  // namespace

void open_scans(App& app, std::vector<FileRef> files) { app.run("Opening scans", read_files(app, std::move(files))); }

void open_harvest(App& app, FileRef table) { app.run("Reading the harvest", replace_harvest(app, std::move(table))); }

void open_cassava_sample(App& app) { app.run("Opening the sample", read_sample(app)); }

}  // namespace rootecho::ui
