#include "project/requests/tree_simulation.hpp"

#include "engine/engine.hpp"
#include "formats/export.hpp"
#include "radargram/text.hpp"
#include "report/csv.hpp"
#include "report/output_file.hpp"
#include "simulate/fast_model.hpp"
#include "survey/root_system.hpp"

namespace rootecho::engine {
namespace {

constexpr int decimals = 4;

std::string file_of(int line) { return text("line-{:02}.dzt", line + 1); }

std::string layout_table(const survey::SimulatedTree& tree, SurveyPattern pattern) {
  const bool rings = pattern == SurveyPattern::rings;
  report::CsvWriter csv(
      rings ? std::vector<std::string>{"file", "radius_m", "start_deg", "end_deg", "direction", "stem_diameter_m"}
            : std::vector<std::string>{"file", "x0_m", "y0_m", "x1_m", "y1_m", "stem_diameter_m"});
  for (int line = 0; line < std::ssize(tree.lines); ++line) {
    const Placement& place = tree.lines[line].placement;
    csv.words(file_of(line));
    if (rings) {
      csv.number(place.radius_m, decimals).number(place.start_deg).number(place.end_deg);
      csv.words(place.clockwise ? "cw" : "ccw");
    } else {
      for (const PlanPoint point : place.points) csv.number(point.x_m, decimals).number(point.y_m, decimals);
    }
    csv.number(tree.stem_diameter_m, decimals);
  }
  return csv.content();
}

std::string truth_table(const survey::SimulatedTree& tree) {
  report::CsvWriter csv(
      {"crossing", "file", "position_m", "depth_m", "radius_m", "crossing_deg", "previous", "length_m"});
  for (int index = 0; index < std::ssize(tree.crossings); ++index) {
    const auto& [line, target, previous, length_m] = tree.crossings[index];
    csv.number(index).words(file_of(line)).number(target.position_m, decimals).number(target.depth_m, decimals);
    csv.number(target.radius_m, decimals).number(target.crossing_deg).number(previous).number(length_m, decimals);
  }
  return csv.content();
}

Result<SimulateTree::Reply> simulate_tree(Engine& engine, const SimulateTree& request) {
  const auto timer = engine.timed("simulate");
  const Result<survey::SimulatedTree> tree = survey::simulate_tree(request.scene);
  if (!tree) return failure(tree);
  std::vector files{report::text_file("layout.csv", layout_table(*tree, request.scene.pattern)),
                    report::text_file("truth.csv", truth_table(*tree))};
  for (int line = 0; line < std::ssize(tree->lines); ++line) {
    const Scene& scene = tree->lines[line].scene;
    Result<Bytes> bytes = check(scene).and_then(
        [&] { return formats::export_whole(StoredTraces(simulate::fast_radargram(scene)), "dzt"); });
    if (!bytes) return failure(bytes, file_of(line));
    files.push_back({file_of(line), std::move(*bytes)});
    engine.host().report_progress((line + 1.0) / tree->lines.size());
  }
  return files;
}

const auto registered = handles(simulate_tree);

}  // namespace
}  // namespace rootecho::engine
