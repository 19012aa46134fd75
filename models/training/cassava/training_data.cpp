// Writes what the models are trained on, with the code that the engine runs in use.
// Usage: cassava_training_data DATA OUT, where DATA holds plants.csv and the scans.
#include <filesystem>
#include <fstream>
#include <iostream>
#include <map>
#include <set>

#include "cassava/descriptors.hpp"
#include "cassava/network_inputs.hpp"
#include "cassava/plant_table.hpp"
#include "cassava/plants.hpp"
#include "cassava/scan_files.hpp"
#include "project/cassava_trial.hpp"
#include "project/json.hpp"
#include "support/test_files.hpp"

namespace {

using namespace rootecho;
using namespace rootecho::cassava;

template <class Value>
Value or_exit(Result<Value> result) {
  if (result) return std::move(*result);
  std::cerr << result.error().message() << '\n';
  std::exit(1);
}

std::vector<std::string> labels_in(const std::vector<PlantRow>& rows, std::string PlantRow::* label) {
  std::set<std::string> labels;
  for (const PlantRow& row : rows) labels.insert(row.*label);
  labels.erase("");
  return {labels.begin(), labels.end()};
}

std::vector<MeasuredPlant> described(const Scan& scan, const CassavaScan& given, std::span<const PlantRow> rows) {
  std::vector<MeasuredPlant> plants = place_plants(scan, given, rows);
  describe_plants(scan, plants);
  return plants;
}

class Writer {
 public:
  Writer(const std::filesystem::path& folder, Vocabulary vocabulary)
      : folder_(folder),
        vocabulary_(std::move(vocabulary)),
        paper_(folder / "paper.u8", std::ios::binary),
        crops_(folder / "crops.u8", std::ios::binary) {}

  /// One entry for each harvested plant, however many rows show it.
  void add(const Scan& scan, const MeasureScan& request) {
    std::map<int, std::vector<PlantRow>> harvested;
    for (const PlantRow& row : request.rows) {
      if (row.volume) harvested[number_along(row.side, row.number, false)].push_back(row);
    }
    const auto plants = described(scan, request.scan, request.rows);
    const auto suggested = described(scan, request.scan, {});
    // Without each side in turn, to measure what a missing one costs.
    std::vector<std::vector<MeasuredPlant>> one_sided;
    for (std::size_t side = 0; side < scan.sides.size(); ++side) {
      Scan part = scan;
      if (part.sides[side]) part.sides[1 - side].reset();
      one_sided.push_back(described(part, request.scan, request.rows));
    }
    for (const auto& [number, rows] : harvested) {
      const MeasuredPlant& plant = plants[number - 1];
      const auto inputs = [&](const std::vector<MeasuredPlant>& row) {
        return linear_inputs(row_descriptors(row), row[number - 1]);
      };
      plants_.push_back({{"scan", fingerprint(scan)},
                         {"rows", rows.size()},
                         {"volume", *rows.front().volume},
                         {"inputs", inputs(plants)},
                         {"inputs_without_table", inputs(suggested)},
                         {"inputs_from_left", inputs(one_sided[0])},
                         {"inputs_from_right", inputs(one_sided[1])},
                         {"labels", label_indicators(plant, vocabulary_)},
                         {"measures", network_measures(plant, vocabulary_)}});
      write(paper_, network_pictures(scan, plant, VolumeModel::paper));
      write(crops_, network_pictures(scan, plant, VolumeModel::crops));
      compare_ranges(rows, suggested[number - 1]);
    }
  }

  void finish() const {
    const Json all{{"descriptors", descriptor_names()},
                   {"genotypes", vocabulary_.genotypes},
                   {"stages", vocabulary_.stages},
                   {"suggested_start_errors", start_errors_},
                   {"plants", plants_}};
    std::ofstream(folder_ / "plants.json") << json_text(all);
  }

 private:
  static void write(std::ofstream& file, const Bytes& bytes) {
    file.write(reinterpret_cast<const char*>(bytes.data()), bytes.size());
  }

  void compare_ranges(const std::vector<PlantRow>& rows, const MeasuredPlant& suggested) {
    for (const PlantRow& row : rows) {
      const auto& view = suggested.views[std::to_underlying(row.side)];
      if (view && row.slices) start_errors_.push_back(view->slices.first - row.slices->first);
    }
  }

  std::filesystem::path folder_;
  Vocabulary vocabulary_;
  std::ofstream paper_;
  std::ofstream crops_;
  Json plants_ = Json::array();
  std::vector<int> start_errors_;
};

}  // namespace

int main(int count, char** arguments) {
  if (count != 3) {
    std::cerr << "usage: cassava_training_data DATA OUT\n";
    return 2;
  }
  const std::filesystem::path data = arguments[1], out = arguments[2];
  std::vector<FileRef> files;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(data)) {
    if (entry.is_regular_file()) files.push_back(testing::disk_file(entry.path()));
  }
  const CassavaTrial trial{.scans = group_scans(files).scans,
                           .plants = or_exit(read_plant_rows(testing::plain_table(data / "plants.csv")))};
  std::filesystem::create_directories(out);
  Writer writer(out, {labels_in(trial.plants, &PlantRow::genotype), labels_in(trial.plants, &PlantRow::stage)});
  for (const CassavaScan& scan : trial.scans)
    writer.add(or_exit(read_scan(testing::TestFiles(), scan)), measure_request(trial, scan));
  writer.finish();
}
