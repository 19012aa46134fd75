#include "project/cassava_trial.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <set>

namespace rootecho {
namespace {

std::string folder_name(const CassavaScan& scan) {
  return scan.files.empty() ? "" : std::string(file_name(folder_of(scan.files.front().path)));
}

void adopt_folder_names(CassavaTrial& trial) {
  std::set<std::string> listed;
  for (const PlantRow& row : trial.plants) listed.insert(row.scan);
  // A name that another scan, or another scan's folder, has too would be ambiguous.
  std::map<std::string, int> uses;
  for (const CassavaScan& scan : trial.scans) {
    ++uses[scan.name];
    ++uses[folder_name(scan)];
  }
  for (CassavaScan& scan : trial.scans) {
    const std::string folder = folder_name(scan);
    if (!listed.contains(scan.name) && listed.contains(folder) && uses[folder] == 1) scan.name = folder;
  }
}

}  // namespace

bool is_table(std::string_view path) {
  return std::ranges::contains(std::array{"csv", "tsv", "xlsx", "xls", "ods"}, extension_of(path));
}

void add_scans(CassavaTrial& trial, std::vector<CassavaScan> scans) {
  for (CassavaScan& scan : scans) {
    const auto held = std::ranges::find(trial.scans, scan.name, &CassavaScan::name);
    if (held == trial.scans.end()) {
      trial.scans.push_back(std::move(scan));
      continue;
    }
    std::set<std::string_view> names;
    for (const FileRef& file : scan.files) names.insert(file_name(file.path));
    std::erase_if(held->files, [&](const FileRef& file) { return names.contains(file_name(file.path)); });
    held->files.insert(held->files.end(), scan.files.begin(), scan.files.end());
    held->sample.reset();
  }
  adopt_folder_names(trial);
}

void set_plants(CassavaTrial& trial, std::vector<PlantRow> rows) {
  trial.plants = std::move(rows);
  for (PlantRow& row : trial.plants) row.volume.reset();
  adopt_folder_names(trial);
}

void set_harvest(CassavaTrial& trial, std::vector<PlantRow> rows) {
  trial.harvest = std::move(rows);
  std::erase_if(trial.harvest, [](const PlantRow& row) { return !row.volume; });
}

ViewCorrection& correction_of(CassavaScan& scan, int plant, Side side) {
  for (ViewCorrection& correction : scan.corrections) {
    if (correction.plant == plant && correction.side == side) return correction;
  }
  return scan.corrections.emplace_back(plant, side);
}

MeasureScan measure_request(const CassavaTrial& trial, const CassavaScan& scan) {
  MeasureScan request{.scan = scan, .model = trial.model};
  for (const PlantRow& row : trial.plants) {
    if (row.scan == scan.name) request.rows.push_back(row);
  }
  return request;
}

ReportTrial report_request(CassavaTrial trial, std::vector<MeasuredScan> measured) {
  // The long lists of files are of no more use.
  for (CassavaScan& scan : trial.scans) scan.files.clear();
  return {std::move(trial), std::move(measured)};
}

}  // namespace rootecho
