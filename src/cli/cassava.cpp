#include "project/requests/cassava.hpp"

#include <set>

#include "cli/command.hpp"
#include "cli/inputs.hpp"
#include "project/cassava_trial.hpp"
#include "project/names.hpp"
#include "project/pending.hpp"
#include "radargram/text.hpp"

namespace rootecho::cli {
namespace {

std::string folder;
std::string plants_path;
std::string harvest_path;
std::string ranking_path;
std::string output;
std::string model = "descriptors";
bool same_direction = false;
bool details = false;

void warn(Console& console, const std::string& subject, const std::vector<std::string>& warnings) {
  for (const std::string& warning : warnings) console.tell(text("rootecho: {}: warning: {}", subject, warning));
}

/// None without a path.
template <class Request>
Task<Result<std::vector<PlantRow>>> rows_of(Console& console, std::string path, Request request) {
  if (path.empty()) co_return std::vector<PlantRow>();
  const auto file = one_file(console, path);
  if (!file) co_return failure(file);
  request.file = *file;
  auto rows = co_await ask(console.engine(), request, {Urgency::interactive});
  if (rows && rows->empty()) co_return failure(ErrorKind::unreadable, "the table has no rows.", path);
  co_return rows;
}

/// With a plant table, only the scans that a table names are read.
void keep_listed_scans(Console& console, CassavaTrial& trial) {
  if (trial.plants.empty()) return;
  std::set<std::string> listed;
  for (const PlantRow& row : trial.plants) listed.insert(row.scan);
  std::set<std::string> missing = listed;
  for (const CassavaScan& scan : trial.scans) missing.erase(scan.name);
  for (const std::string& name : missing) {
    console.refuse(
        {ErrorKind::missing_file, text("{} has no scan of this name, so its plants are left empty.", folder), name});
  }
  for (const PlantRow& row : trial.harvest) listed.insert(row.scan);
  std::erase_if(trial.scans, [&](const CassavaScan& scan) { return !listed.contains(scan.name); });
}

Task<Result<CassavaTrial>> open_trial(Console& console) {
  auto plants = co_await rows_of(console, plants_path, ReadPlantTable());
  if (!plants) co_return failure(plants);
  auto harvest = co_await rows_of(console, harvest_path, ReadHarvest{.plants = *plants});
  if (!harvest) co_return failure(harvest);
  auto files = co_await console.files_at(folder);
  if (!files) co_return failure(files);
  auto grouped = co_await ask(console.engine(), GroupScans{std::move(*files)}, {Urgency::interactive});
  if (!grouped) co_return failure(grouped, folder);
  warn(console, folder, grouped->warnings);
  if (grouped->scans.empty())
    co_return failure(ErrorKind::missing_file, "it holds no slices, which are named <scan>_<L|R>_<number>.png.",
                      folder);

  CassavaTrial trial{
      .scans = std::move(grouped->scans), .model = named<VolumeModel>(model), .recalibrated = !harvest_path.empty()};
  for (CassavaScan& scan : trial.scans) scan.same_direction = same_direction;
  set_plants(trial, std::move(*plants));
  set_harvest(trial, std::move(*harvest));
  keep_listed_scans(console, trial);
  co_return trial;
}

Task<std::vector<MeasuredScan>> measure_scans(Console& console, const CassavaTrial& trial) {
  std::vector<Pending<MeasuredScan>> asked;
  asked.reserve(trial.scans.size());
  for (const CassavaScan& scan : trial.scans) asked.push_back(ask(console.engine(), measure_request(trial, scan)));
  std::vector<MeasuredScan> measured;
  for (std::size_t index = 0; index < asked.size(); ++index) {
    auto scan = co_await asked[index];
    if (!scan) {
      console.refuse(failure(scan, trial.scans[index].name).error());
      continue;
    }
    warn(console, scan->name, scan->warnings);
    if (!scan->unfamiliar.empty()) warn(console, scan->name, {scan->unfamiliar + " The ranges may not hold."});
    measured.push_back(std::move(*scan));
  }
  co_return measured;
}

Task<Result<void>> cassava(Console& console, const Overrides& /*overrides*/) {
  const auto trial = co_await open_trial(console);
  if (!trial) co_return failure(trial);
  ReportTrial request = report_request(*trial, co_await measure_scans(console, *trial));
  // With nothing read, an earlier table is worth more than an empty one.
  if (request.measured.empty()) co_return {};
  request.details = details;
  request.only_listed = !trial->plants.empty();
  const auto report = co_await ask(console.engine(), request, {Urgency::interactive});
  if (!report) co_return failure(report);
  warn(console, harvest_path, report->harvest_warnings);
  if (!ranking_path.empty()) warn(console, ranking_path, report->ranking_warnings);

  if (trial->recalibrated) {
    if (!report->check) co_return failure(ErrorKind::unsupported, report->no_check, harvest_path);
    const RecalibrationCheck& check = *report->check;
    console.tell(
        text("Cross-validated RMSE on {} harvested plants: {:.3f} before recalibrating, {:.3f} after, {:.3f} for their "
             "mean.",
             check.plants, check.error_before, check.error_after, check.error_of_mean));
  }
  if (auto written = write_text(console, output, report->plants_csv); !written || ranking_path.empty())
    co_return written;
  if (report->ranking.empty())
    co_return failure(ErrorKind::unsupported, "there is nothing to rank; give --plants a Genotype column.",
                      ranking_path);
  co_return write_text(console, ranking_path, report->ranking_csv);
}

Task<Result<void>> write_sample(Console& console, const Overrides& /*overrides*/) {
  const auto files = co_await ask(console.engine(), SampleTrialFiles{}, {Urgency::interactive});
  if (!files) co_return failure(files);
  for (const OutputFile& file : *files) {
    if (auto written = console.write(output + "/" + file.name, file.bytes, false); !written) co_return written;
  }
  co_return {};
}

const Registered<Command> command{{
    .name = "cassava",
    .summary = "Estimate the root volume of each cassava plant from depth slices",
    .arguments = {{"FOLDER", &folder, "A folder or zip of slices named <scan>_<L|R>_<number>.png", true},
                  {"--plants", &plants_path,
                   "A CSV table of the plants to report; all seven places of each scan unless given"},
                  {"-o,--output", &output, "The CSV file; standard output unless given"},
                  {"--ranking", &ranking_path, "Also write the genotypes' ranking to this CSV file"},
                  {"--harvest", &harvest_path,
                   "Recalibrate on a CSV table of RootVolume by ID, or by FolderName and PlantNumber"},
                  {"--model",
                   &model,
                   "The linear model, or the CNN-LSTM on strips or on crops",
                   false,
                   {"descriptors", "paper", "crops"}},
                  {"--same-direction", &same_direction, "Both sides were scanned from the same end of the row"},
                  {"--details", &details, "Add each plant's scan, labels, radar-only volume and notes"}},
    .run = cassava,
}};

const Registered<Command> sample_command{{
    .name = "cassava-sample",
    .summary = "Write a simulated cassava trial, with its plant table",
    .arguments = {{"-o,--output", &output, "The folder", true}},
    .run = write_sample,
}};

}  // namespace
}  // namespace rootecho::cli
