#include "survey/study/study.hpp"

#include <boost/hash2/sha2.hpp>

#include "engine/engine.hpp"
#include "engine/lines.hpp"
#include "engine/recordings.hpp"
#include "process/migration.hpp"
#include "report/chart.hpp"
#include "report/map_files.hpp"
#include "report/output_file.hpp"
#include "report/provenance.hpp"
#include "report/stamp.hpp"
#include "report/study_tables.hpp"
#include "survey/study/biomass.hpp"
#include "survey/study/inspection.hpp"

namespace rootecho::engine {
namespace {

using report::text_file;

Result<Study> read_tree_columns(Engine& engine, const ReadTreeColumns& request) {
  return engine.host().read_table(request.file).and_then(survey::read_tree_columns);
}

Result<std::vector<Weighing>> read_weighings(Engine& engine, const ReadWeighings& request) {
  return engine.host().read_table(request.file).and_then(survey::read_weighings);
}

Result<std::string> sha256_of(const FileReader& files, const FileRef& file) {
  constexpr std::uint64_t block_bytes = 4 << 20;
  boost::hash2::sha2_256 hash;
  Bytes block;
  for (std::uint64_t offset = 0; offset < file.size; offset += block_bytes) {
    block.resize(static_cast<std::size_t>(std::min(block_bytes, file.size - offset)));
    if (const auto read = files.read(file, offset, block); !read) return failure(read, file.path);
    hash.update(block.data(), block.size());
  }
  return to_string(hash.result());
}

Result<std::string> hash_file(Engine& engine, const HashFile& request) {
  const auto timer = engine.timed("hash");
  const auto digest = engine.cached<std::string>(
      to_wire(request), [&] { return sha256_of(engine.host(), request.file); },
      [](const std::string& words) { return words.size(); });
  return digest.transform([](const auto& kept) { return *kept; });
}

Result<std::string> fingerprint_line(Engine& engine, const FingerprintLine& request) {
  std::string all = to_wire(request.choices);
  std::vector<FileRef> files = request.files.sidecars;
  files.push_back(request.files.main);
  for (const FileRef& file : files) {
    const Result<std::string> digest = hash_file(engine, {file});
    if (!digest) return digest;
    all += to_wire(std::string(file_name(file.path)), *digest);
  }
  boost::hash2::sha2_256 hash;
  hash.update(all.data(), all.size());
  return to_string(hash.result());
}

Result<Inspection> inspect_line(Engine& engine, const InspectLine& request) {
  constexpr int stretch = 2048, widest_margin = 512;
  const auto source = open_channel(engine, request.line);
  if (!source) return failure(source);
  const ChannelInfo& info = (*source)->info();
  const int margin = static_cast<int>(std::min<double>(
      widest_margin, process::aperture_traces(info.axes, info.samples, request.velocity_m_per_ns.value_or(0))));
  survey::Inspector inspector(request);
  for (int first = 0; first < info.traces; first += stretch) {
    const int start = std::max(0, first - margin), end = std::min(info.traces, first + stretch);
    const auto prepared = prepared_line(engine, request.line, start, end + margin - start);
    if (!prepared) return failure(prepared);
    const auto timer = engine.timed("inspect");
    inspector.add((*prepared)->cleaned, (*prepared)->raw, first - start, end - start);
  }
  return inspector.inspection();
}

Result<StudyResults> summarise_study(Engine& engine, const SummariseStudy& request) {
  const auto timer = engine.timed("study");
  StudyResults results = survey::summarise(request);
  results.methods = report::methods(request.project, request.maps, results);
  return results;
}

Result<std::vector<OutputFile>> write_study(Engine& /*engine*/, const WriteStudy& request) {
  std::vector<OutputFile> files = report::study_tables(request.results, request.study);
  files.push_back(text_file("methods.txt", request.results.methods + "\n"));
  return files;
}

Result<std::vector<OutputFile>> stamp_files(Engine& engine, const StampFiles& request) {
  const auto timer = engine.timed("provenance");
  const report::Provenance provenance = report::provenance_of(request.project, request.digests);
  std::vector<OutputFile> files = request.files;
  for (OutputFile& file : files) {
    if (file.name == provenance_file_name) file = text_file(file.name, provenance.indented);
    report::stamp(file, provenance);
  }
  return files;
}

Result<std::vector<Shape>> draw_chart(Engine& /*engine*/, const DrawChart& request) {
  return report::sheet_of(request.chart, request.width_mm, request.height_mm, request.dark).shapes;
}

Result<OutputFile> write_chart(Engine& /*engine*/, const WriteChart& request) {
  constexpr double width_mm = 180, height_mm = 120;
  const report::Sheet sheet = report::sheet_of(request.chart, width_mm, height_mm, false);
  if (request.png) return OutputFile{request.stem + ".png", report::png_of(sheet)};
  return text_file(request.stem + ".svg", report::svg_of(sheet));
}

const std::array registered{handles(read_tree_columns), handles(read_weighings), handles(hash_file),
                            handles(fingerprint_line),  handles(inspect_line),   handles(summarise_study),
                            handles(write_study),       handles(stamp_files),    handles(draw_chart),
                            handles(write_chart)};

}  // namespace
}  // namespace rootecho::engine
