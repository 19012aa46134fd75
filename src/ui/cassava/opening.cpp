#include "ui/cassava/opening.hpp"

#include <algorithm>

#include "project/cassava_trial.hpp"
#include "radargram/text.hpp"
#include "ui/cassava/session.hpp"
#include "ui/kit/format.hpp"

namespace rootecho::ui {
namespace {

Job read_table(App& app, FileRef table, bool harvest_only) {
  const auto rows = co_await ask(app.engine, ReadPlantTable{table}, {Urgency::interactive});
  if (!rows) co_return failure(rows, table.path);
  const bool has_volumes = std::ranges::any_of(*rows, [](const PlantRow& row) { return row.volume.has_value(); });
  if (harvest_only && !has_volumes)
    co_return failure(ErrorKind::unreadable, "it has no volumes; add a RootVolume column.", table.path);
  app.edit([&](Project& project) {
    if (!harvest_only) set_plants(project.cassava, *rows);
    if (has_volumes) set_harvest(project.cassava, *rows);
  });
  if (app.project().cassava.scans.empty())
    app.tell(Tone::info, text("Read {}. Now open their scans.", counted(rows->size(), "plant")));
  co_return Result<void>();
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
  if (!grouped->scans.empty()) {
    app.edit([&](Project& project) {
      // Simulated plants must not join a real ranking.
      if (std::ranges::any_of(project.cassava.scans, [](const CassavaScan& scan) { return scan.sample.has_value(); }))
        project.cassava = {};
      add_scans(project.cassava, grouped->scans);
    });
    show(app, grouped->scans.front().name);
  }
  for (const FileRef& table : grouped->tables) {
    const auto read = co_await read_table(app, table, lower_case(file_name(table.path)).contains("harvest"));
    if (!read) app.tell(read.error());
  }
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

void open_harvest(App& app, FileRef table) { app.run("Reading the harvest", read_table(app, std::move(table), true)); }

void open_cassava_sample(App& app) { app.run("Opening the sample", read_sample(app)); }

}  // namespace rootecho::ui
