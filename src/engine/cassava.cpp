#include "project/requests/cassava.hpp"

#include "cassava/descriptors.hpp"
#include "cassava/estimate.hpp"
#include "cassava/plant_table.hpp"
#include "cassava/plants.hpp"
#include "cassava/sample.hpp"
#include "cassava/scan_files.hpp"
#include "cassava/trial.hpp"
#include "engine/engine.hpp"
#include "radargram/text.hpp"
#include "report/cassava_tables.hpp"

namespace rootecho::engine {
namespace {

Result<std::shared_ptr<const cassava::Scan>> open_scan(Engine& engine, const CassavaScan& scan) {
  const auto timer = engine.timed("read");
  const auto read = [&]() -> Result<cassava::Scan> {
    return scan.sample ? cassava::sample_scan(*scan.sample) : cassava::read_scan(engine.host(), scan);
  };
  const auto weigh = [](const cassava::Scan& opened) {
    std::size_t bytes = 0;
    for (const auto& stack : opened.sides) bytes += stack ? stack->pixels.size() : 0;
    return bytes;
  };
  return engine.cached<cassava::Scan>(to_wire(scan.files, scan.sample), read, weigh);
}

Result<GroupScans::Reply> group_scans(Engine& /*engine*/, const GroupScans& request) {
  return cassava::group_scans(request.files);
}

Result<std::vector<PlantRow>> read_plant_table(Engine& engine, const ReadPlantTable& request) {
  return engine.host().read_table(request.file).and_then(cassava::read_plant_rows);
}

Result<std::vector<PlantRow>> read_harvest(Engine& engine, const ReadHarvest& request) {
  return engine.host().read_table(request.file).and_then([&](Table table) {
    return cassava::read_harvest_rows(std::move(table), request.plants);
  });
}

Result<MeasuredScan> measure_scan(Engine& engine, const MeasureScan& request) {
  const auto scan = open_scan(engine, request.scan);
  if (!scan) return failure(scan);
  const auto timer = engine.timed("measure");
  MeasuredScan measured = cassava::measure_scan(**scan, request.scan, request.rows);
  if (request.model == VolumeModel::descriptors) return measured;
  const auto sized = cassava::size_with_network(**scan, request.model, engine.host(), measured.plants);
  if (!sized) return failure(sized, request.scan.name);
  return measured;
}

Result<TrialReport> report_trial(Engine& engine, const ReportTrial& request) {
  const auto timer = engine.timed("report");
  TrialReport reply = cassava::report_trial(request);
  reply.plants_csv = report::estimates_csv(reply.plants, request.details);
  reply.ranking_csv = report::ranking_csv(reply.ranking);
  return reply;
}

Result<ReadSlices::Reply> read_slices(Engine& engine, const ReadSlices& request) {
  const auto scan = open_scan(engine, request.scan);
  if (!scan) return failure(scan);
  const std::optional<cassava::Stack>& stack = (*scan)->sides[std::to_underlying(request.side)];
  if (!stack) return failure(ErrorKind::missing_file, text("there is no usable {} side.", side_name(request.side)));
  // Black at half a slice's usual amplitude, and white at about three times it.
  const Eigen::ArrayXX<std::uint8_t> greys =
      ((cassava::side_view(*stack) - 0.5F) * 100).max(0).min(255).cast<std::uint8_t>();
  return ReadSlices::Reply{stack->columns, stack->rows, stack->slices, stack->pixels,
                           Bytes(greys.data(), greys.data() + greys.size())};
}

Result<DescribeModels::Reply> describe_models(Engine& /*engine*/, const DescribeModels& /*request*/) {
  const cassava::Trained& trained = cassava::trained();
  return DescribeModels::Reply{.errors = {trained.descriptors.error, trained.paper.error, trained.crops.error},
                               .error_of_mean = trained.mean.error,
                               .error_of_metadata = trained.metadata.error,
                               .error_of_radar = trained.radar.error,
                               .descriptors = cassava::descriptor_names()};
}

Result<CassavaTrial> sample_trial(Engine& /*engine*/, const SampleTrial& /*request*/) {
  return cassava::sample_trial();
}

Result<std::vector<OutputFile>> sample_trial_files(Engine& /*engine*/, const SampleTrialFiles& /*request*/) {
  std::vector<OutputFile> files = cassava::sample_pictures();
  const std::string table = report::plant_table_csv(cassava::sample_trial().harvest);
  files.push_back({"plants.csv", Bytes(table.begin(), table.end())});
  return files;
}

const std::array registered{handles(group_scans),     handles(read_plant_table), handles(read_harvest),
                            handles(measure_scan),    handles(report_trial),     handles(read_slices),
                            handles(describe_models), handles(sample_trial),     handles(sample_trial_files)};

}  // namespace
}  // namespace rootecho::engine
