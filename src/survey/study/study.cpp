#include "survey/study/study.hpp"

#include <algorithm>
#include <set>

#include "project/layout.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "survey/study/biomass.hpp"
#include "survey/study/zones.hpp"

namespace rootecho::survey {
namespace {

/// The same for all trees, so that they can be compared.
double depth_band_m(const std::vector<TreeMap>& maps) {
  constexpr double fewest_bands = 6, thinnest_m = 0.01;
  double deepest_m = 0;
  for (const TreeMap& map : maps) {
    for (const MapLine& line : map.lines) deepest_m = std::max(deepest_m, line.depth_reached_m.value_or(0));
  }
  return round_step(std::max(thinnest_m, deepest_m / fewest_bands));
}

void add_concern(TreeSummary& tree, int line, const std::string& file, std::string_view words) {
  tree.concerns.push_back({line, text("{}: {}", file_name(file), words)});
}

/// Too few values say nothing about what is usual.
std::optional<double> usual(std::vector<double> values) {
  constexpr std::size_t fewest = 3;
  return values.size() < fewest ? std::nullopt : std::optional(median(std::move(values)));
}

bool is_odd(std::optional<double> velocity, std::optional<double> usual_velocity) {
  constexpr double tolerance = 0.2;
  return velocity && usual_velocity && std::abs(*velocity / *usual_velocity - 1) > tolerance;
}

void look_at_velocities(TreeSummary& tree, const TreeMap& map) {
  for (const MapLine& line : map.lines) {
    if (line.left_out) continue;
    if (!line.velocity_m_per_ns) add_concern(tree, line.line, line.file, "it has no velocity, and so no depths.");
    if (tree.mapped_lines < 3 || !is_odd(line.velocity_m_per_ns, tree.velocity_m_per_ns)) continue;
    add_concern(tree, line.line, line.file,
                text("its velocity is {:.3f} m/ns, against {:.3f} for the tree.", *line.velocity_m_per_ns,
                     *tree.velocity_m_per_ns));
  }
}

void look_at_chances(TreeSummary& tree) {
  constexpr double sure = 0.8, largest_share = 1.0 / 3;
  constexpr int fewest = 3;
  const auto doubtful =
      std::ranges::count_if(tree.crossings, [&](const RootCrossing& each) { return each.chance.value < sure; });
  if (doubtful < fewest || doubtful <= largest_share * tree.crossings.size()) return;
  tree.concerns.push_back({0, text("{} of its {} targets may be stones, and count for less. Accept any that are roots.",
                                   doubtful, tree.crossings.size())});
}

void look_at_signal(TreeSummary& tree, const Line& line, const Inspection& inspection,
                    std::optional<double> usual_noise) {
  constexpr double most_clipped = 0.05, little_noise = 0.3, only_noise = 0.9;
  if (inspection.clipped_share > most_clipped) {
    add_concern(
        tree, line.id, line.files.main.path,
        text("{:.0f}% of its traces are clipped; amplitudes and sizes may be low.", 100 * inspection.clipped_share));
  }
  if (inspection.noise_share > std::clamp(2 * usual_noise.value_or(1), little_noise, only_noise)) {
    add_concern(tree, line.id, line.files.main.path,
                text("{:.0f}% of its energy is noise; roots may be missed.", 100 * inspection.noise_share));
  }
}

void look_at_lines(TreeSummary& tree, const SummariseStudy& request, std::optional<double> usual_noise) {
  int unplaced = 0;
  for (const Line& line : request.project.lines) {
    if (line.tree != tree.name) continue;
    ++(line.placements.empty() ? unplaced : tree.placed_lines);
    if (const auto error = std::ranges::find(request.refused, line.files.main.path, &Error::file);
        error != request.refused.end()) {
      add_concern(tree, line.id, error->file, error->cause);
    }
    if (const auto inspection = std::ranges::find(request.inspections, line.id, &Inspection::line);
        inspection != request.inspections.end()) {
      look_at_signal(tree, line, *inspection, usual_noise);
    }
  }
  if (unplaced > 0) tree.concerns.push_back({0, text("Lines that have no place yet: {}.", unplaced)});
}

void compare_velocities(std::vector<TreeSummary>& trees) {
  std::vector<double> velocities;
  for (const TreeSummary& tree : trees) {
    if (tree.velocity_m_per_ns) velocities.push_back(*tree.velocity_m_per_ns);
  }
  const std::optional<double> usual_velocity = usual(velocities);
  for (TreeSummary& tree : trees) {
    if (!is_odd(tree.velocity_m_per_ns, usual_velocity)) continue;
    tree.concerns.push_back({0, text("Its velocity is {:.3f} m/ns, against {:.3f} for the study.",
                                     *tree.velocity_m_per_ns, *usual_velocity)});
  }
}

/// R reads a column with decimal commas as text. Where each comma has three digits after it, it may mark thousands.
void use_decimal_points(Study& study, std::size_t column) {
  constexpr std::size_t thousands_digits = 3;
  bool clearly_decimal = false;
  for (const TreeRecord& record : study.records) {
    const std::string& cell = record.cells[column];
    if (!cell.empty() && cell != "NA" && !parse_number(cell)) return;
    clearly_decimal |= cell.contains(',') && cell.size() - cell.find(',') - 1 != thousands_digits;
  }
  if (!clearly_decimal) return;
  for (TreeRecord& record : study.records) std::ranges::replace(record.cells[column], ',', '.');
}

}  // namespace

Result<Study> read_tree_columns(const Table& table) {
  constexpr std::size_t most_columns = 100, most_trees = 2000;
  if (const auto complete = table.require({"tree"}); !complete) return failure(complete);
  if (table.columns.size() > most_columns || table.rows.size() > most_trees) {
    return failure(ErrorKind::too_large, text("it has over {} columns or {} rows.", most_columns, most_trees),
                   table.file);
  }
  Study study;
  std::set<std::string> columns, trees;
  for (const std::string& column : table.columns) {
    const std::string name(trimmed(column));
    if (name.empty()) continue;
    if (!columns.insert(lower_case(name)).second) {
      return failure(ErrorKind::unreadable, text("two columns are called '{}'; rename one.", name), table.file);
    }
    if (lower_case(name) != "tree") study.columns.push_back(name);
  }
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    TreeRecord& record = study.records.emplace_back(std::string(table.cell(row, "tree")));
    if (record.tree.empty()) return table.bad_row(row, "it names no tree.");
    if (!trees.insert(lower_case(record.tree)).second) {
      return table.bad_row(row, text("'{}' has a row already; give each tree one.", record.tree));
    }
    for (const std::string& column : study.columns) record.cells.emplace_back(table.cell(row, column));
  }
  for (std::size_t column = 0; column < study.columns.size(); ++column) use_decimal_points(study, column);
  return study;
}

StudyResults summarise(const SummariseStudy& request) {
  const double band_m = depth_band_m(request.maps);
  std::vector<double> noises;
  noises.reserve(request.inspections.size());
  for (const Inspection& inspection : request.inspections) noises.push_back(inspection.noise_share);
  StudyResults results;
  for (const std::string& name : tree_names(request.project)) {
    const auto map = std::ranges::find(request.maps, name, [](const TreeMap& each) { return each.tree.name; });
    const bool mapped = map != request.maps.end();
    TreeSummary& tree =
        results.trees.emplace_back(mapped ? summary_of(*map, request.inspections, band_m) : TreeSummary{name});
    look_at_lines(tree, request, usual(noises));
    if (!mapped) continue;
    for (const MapWarning& warning : map->warnings) add_concern(tree, warning.line, warning.file, warning.words);
    look_at_velocities(tree, *map);
    look_at_chances(tree);
  }
  compare_velocities(results.trees);
  results.biomass = calibrate(request.project.study, request.maps, results.trees);
  return results;
}

}  // namespace rootecho::survey
