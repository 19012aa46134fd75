#include "report/survey_tables.hpp"

#include "project/lengths.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "report/target_table.hpp"

namespace rootecho::report {
namespace {

constexpr int metre_decimals = 4;

}  // namespace

TreeTotals totals_of(const TreeMap& map) {
  TreeTotals totals;
  for (const MapLine& line : map.lines) {
    if (line.left_out) continue;
    ++totals.lines;
    totals.line_m += line.length_m;
  }
  std::vector<double> depths_m;
  for (const MapTarget& placed : map.targets) {
    if (!is_root(map, placed)) continue;
    ++totals.roots;
    if (placed.target.depth_m.value) depths_m.push_back(*placed.target.depth_m.value);
  }
  if (!depths_m.empty()) totals.median_depth_m = median(depths_m);
  for (const MapPath& path : map.paths) {
    ++(path.kind == PathClass::root ? totals.root_paths : totals.other_paths);
    if (path.kind == PathClass::root) totals.root_length_m += path.length_m;
  }
  return totals;
}

std::string placed_target_table(std::span<const TreeMap> maps) {
  std::vector<std::string> columns = target_columns();
  columns.insert(columns.end(), {"tree", "x_m", "y_m", "root", "class", "crossing_deg"});
  CsvWriter csv(columns);
  for (const TreeMap& map : maps) {
    for (const MapTarget& placed : map.targets) {
      const MapLine& line = map.lines[placed.map_line];
      add_target(csv, {line.file, line.channel, {.velocity_source = line.velocity_source}}, placed.target);
      csv.words(label_of(map.tree.name)).number(placed.at.x_m, metre_decimals).number(placed.at.y_m, metre_decimals);
      csv.words(placed.path ? path_name(map, *placed.path) : "");
      csv.words(placed.path ? label_of(map.paths[*placed.path].kind) : "").number(placed.crossing_deg);
    }
  }
  return csv.content();
}

std::string root_table(std::span<const TreeMap> maps) {
  CsvWriter csv(
      {"root", "x_m", "y_m", "depth_m", "radius_m", "tree", "class", "parent", "file", "id", "link_chance", "reason"});
  for (const TreeMap& map : maps) {
    for (int index = 0; index < std::ssize(map.paths); ++index) {
      const MapPath& path = map.paths[index];
      for (std::size_t place = 0; place < path.targets.size(); ++place) {
        const MapTarget& placed = map.targets[path.targets[place]];
        csv.words(path_name(map, index)).number(placed.at.x_m, metre_decimals).number(placed.at.y_m, metre_decimals);
        csv.number(placed.target.depth_m.value, metre_decimals).number(placed.target.radius_m.value, metre_decimals);
        csv.words(label_of(map.tree.name)).words(label_of(path.kind));
        csv.words(path.parent ? path_name(map, *path.parent) : "");
        csv.words(map.lines[placed.map_line].file).number(placed.target.id);
        csv.number(place > 0 ? std::optional(path.link_chances[place - 1]) : std::nullopt, 2).words(path.reason);
      }
    }
  }
  return csv.content();
}

std::string bar_table(std::span<const TreeMap> maps, Units units) {
  const LengthUnit unit = units == Units::metric ? long_unit(units) : short_unit(units);
  const int decimals = units == Units::metric ? metre_decimals : 2;
  std::vector<std::string> columns{"area", "file", "layer", "bearing_deg", "bars"};
  for (const char* length : {"spacing", "spacing_least", "spacing_most", "cover", "cover_least", "cover_most"}) {
    columns.push_back(text("{}_{}", length, unit.name));
  }
  CsvWriter csv(columns);
  const auto add_spread = [&](const std::optional<Spread>& spread) {
    for (const auto length_m : {&Spread::median_m, &Spread::least_m, &Spread::most_m}) {
      csv.number(spread.transform([&](const Spread& known) { return known.*length_m * unit.per_metre; }), decimals);
    }
  };
  for (const TreeMap& map : maps) {
    const auto add_layers = [&](std::string_view file, const std::vector<BarLayer>& layers) {
      for (const BarLayer& layer : layers) {
        csv.words(label_of(map.tree.name)).words(file).words(layer.number > 0 ? text("{}", layer.number) : "");
        csv.number(layer.bearing_deg).number(layer.bars);
        add_spread(layer.spacing);
        add_spread(layer.cover);
      }
    };
    add_layers("", map.bar_layers);
    for (const MapLine& line : map.lines) add_layers(line.file, line.bar_layers);
  }
  return csv.content();
}

}  // namespace rootecho::report
