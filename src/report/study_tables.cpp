// Each column is declared once, with its unit, its meaning and its cell, so that the dictionary cannot go stale.
#include "report/study_tables.hpp"

#include <algorithm>
#include <functional>

#include <magic_enum/magic_enum.hpp>

#include "project/study_run.hpp"
#include "radargram/text.hpp"
#include "report/csv.hpp"
#include "report/output_file.hpp"
#include "report/stamp.hpp"

namespace rootecho::report {
namespace {

struct Meaning {
  std::string name;
  std::string unit;
  std::string words;
  int decimals = 0;
};

Meaning meaning_of(Statistic statistic) {
  static const std::array<Meaning, statistic_count> meanings{{
      {"", "", "Crossings of a root by a line: the sum of the targets' chances of being roots", 1},
      {"", "1/m", "Crossings for a metre of line", 3},
      {"", "m", "A quarter of the roots have their tops above this depth", 3},
      {"", "m", "Median depth of the roots' tops", 3},
      {"", "m", "Three quarters of the roots have their tops above this depth", 3},
      {"", "m", "95% of the roots have their tops above this depth", 3},
      {"", "m", "Median distance of the crossings from the trunk", 3},
      {"", "m", "95% of the crossings lie within this distance of the trunk", 3},
      {"", "", "Crossings that are linked to another", 1},
      {"", "", "Crossings whose diameter could be measured", 1},
      {"", "", "Crossings with a measured diameter under 2 cm", 1},
      {"", "", "Crossings with a measured diameter from 2 up to 5 cm", 1},
      {"", "", "Crossings with a measured diameter from 5 up to 10 cm", 1},
      {"", "", "Crossings with a measured diameter of 10 cm or more", 1},
      {"", "cm2", "Sum of the crossings' cross-sections; one with no diameter takes that of its path or tree", 1},
      {"", "m", "Length of the links between crossings, each counted at its outer end", 2},
      {"", "L", "Volume of cylinders along the links", 2},
  }};
  Meaning meaning = meanings[std::to_underlying(statistic)];
  meaning.name = magic_enum::enum_name(statistic);
  return meaning;
}

Meaning meaning_of(BiomassIndex index) {
  static const std::array<Meaning, index_count> meanings{{
      {"amplitude", "file units", "Peak of the echo before any gain", 4},
      {"echo_interval_ns", "ns", "Delay from the echo of the top to that of the underside", 3},
      {"echo_area_cm2", "cm2", "Area of the migrated envelope over three times the median at that depth", 1},
      {"cross_section_cm2", "cm2", "Cross-section from the fitted radius, or else from that of its path or tree", 2},
  }};
  return meanings[std::to_underlying(index)];
}

/// What a row of any table is about.
struct Row {
  const TreeSummary* tree = nullptr;
  const Zone* zone = nullptr;
  Statistic statistic = Statistic::count;
  const RootCrossing* crossing = nullptr;
  const Concern* concern = nullptr;
  const Calibration* calibration = nullptr;
  const Calibration::Point* point = nullptr;
};

class TableMaker {
 public:
  using Cell = std::function<void(CsvWriter&, const Row&)>;

  void add(Meaning meaning, Cell cell) { columns_.emplace_back(std::move(meaning), std::move(cell)); }
  void add_words(std::string name, std::string words, std::function<std::string(const Row&)> of) {
    add({std::move(name), "", std::move(words)},
        [of = std::move(of)](CsvWriter& csv, const Row& row) { csv.words(of(row)); });
  }
  void add_number(Meaning meaning, std::function<std::optional<double>(const Row&)> of) {
    const int decimals = meaning.decimals;
    add(std::move(meaning),
        [of = std::move(of), decimals](CsvWriter& csv, const Row& row) { csv.number(of(row), decimals); });
  }
  void add_estimate(const Meaning& meaning, const std::function<Estimate(const Row&)>& of) {
    add_number(meaning, [of](const Row& row) { return of(row).value; });
    for (const auto& [end, member] : {std::pair("low", &Estimate::low), std::pair("high", &Estimate::high)}) {
      add_number({text("{}_{}", meaning.name, end), meaning.unit,
                  text("The {} end of the 90% range of {}", end, meaning.name), meaning.decimals},
                 [of, member](const Row& row) { return of(row).*member; });
    }
  }
  void add_tree() {
    add_words("tree", "The tree or plot", [](const Row& row) { return label_of(row.tree->name); });
  }

  /// They follow the first column. One whose name is taken gets "own_" in front.
  void insert_own_columns(const Study& study) {
    for (int column = 0; column < std::ssize(study.columns); ++column) {
      std::string name = study.columns[column];
      const auto name_of = [](const Column& each) { return lower_case(each.first.name); };
      if (lower_case(name) == id_column || lower_case(name) == summary_column) name.insert(0, "own_");
      while (std::ranges::contains(columns_, lower_case(name), name_of)) name.insert(0, "own_");
      columns_.emplace(
          columns_.begin() + 1 + column, Meaning{name, "", "Given by the user"},
          [&study, column](CsvWriter& csv, const Row& row) { csv.words(own_cell(study, row.tree->name, column)); });
    }
  }

  [[nodiscard]] OutputFile file(const std::string& name, const std::vector<Row>& rows, CsvWriter& dictionary) const {
    std::vector<std::string> names;
    for (const auto& [meaning, cell] : columns_) {
      names.push_back(meaning.name);
      dictionary.words(name).words(meaning.name).words(meaning.unit).words(meaning.words);
    }
    dictionary.words(name).words(id_column).words("").words("The id of provenance.json");
    dictionary.words(name).words(summary_column).words("").words("That record in short, in the first row only");
    CsvWriter csv(names);
    for (const Row& row : rows) {
      for (const auto& [meaning, cell] : columns_) cell(csv, row);
    }
    return text_file(name, csv.content());
  }

 private:
  using Column = std::pair<Meaning, Cell>;
  std::vector<Column> columns_;
};

void add_scanned_and_targets(TableMaker& table) {
  table.add_number({"scanned_m", "m", "Length of line; for a depth band, of lines that reach into it", 2},
                   [](const Row& row) { return row.zone->scanned_m; });
  table.add_number({"targets", "", "All targets, stones included, but for those on services and reinforcement"},
                   [](const Row& row) { return row.zone->targets; });
}

TableMaker tree_table(const Study& study) {
  TableMaker table;
  const auto add = [&](Meaning meaning, auto member) {
    table.add_number(std::move(meaning), [member](const Row& row) { return row.tree->*member; });
  };
  table.add_tree();
  add({"lines", "", "Lines on the map"}, &TreeSummary::mapped_lines);
  add_scanned_and_targets(table);
  add({"surveyed_m2", "m2", "Ground that the lines stand for", 2}, &TreeSummary::surveyed_m2);
  for (const Statistic statistic : magic_enum::enum_values<Statistic>()) {
    table.add_estimate(meaning_of(statistic), [statistic](const Row& row) { return (*row.zone)[statistic]; });
  }
  add({"paths", "", "Unbranched runs of linked crossings"}, &TreeSummary::paths);
  for (const BiomassIndex index : magic_enum::enum_values<BiomassIndex>()) {
    const Meaning each = meaning_of(index);
    table.add_number({each.name + "_per_m", each.unit + "/m", text("Sum of {} for a metre of line", each.name), 4},
                     [index](const Row& row) { return row.zone->indices_per_m[std::to_underlying(index)]; });
  }
  table.add_estimate({"biomass_kg", "kg", "Dry roots under the surveyed ground; empty without a calibration", 3},
                     [](const Row& row) { return row.tree->biomass_kg; });
  add({"velocity_m_per_ns", "m/ns", "Median over the lines", 4}, &TreeSummary::velocity_m_per_ns);
  add({"stem_diameter_m", "m", "From the layout or the map", 3}, &TreeSummary::stem_diameter_m);
  add({"protection_radius_m", "m", "Twelve stem diameters, at most 15 m", 2}, &TreeSummary::protection_radius_m);
  add({"depth_reached_m", "m", "Least over the lines of where the signal fades into noise or the record ends", 2},
      &TreeSummary::depth_reached_m);
  add({"thinnest_root_m", "m", "Diameter under which roots are unlikely to show", 3}, &TreeSummary::thinnest_root_m);
  table.add_number({"concerns", "", "Rows of concerns.csv"}, [](const Row& row) { return row.tree->concerns.size(); });
  table.insert_own_columns(study);
  return table;
}

TableMaker long_table(const Study& study) {
  TableMaker table;
  table.add_tree();
  table.add_words("by", "How the tree is divided: ring, distance (lines that are no rings), sector or depth",
                  [](const Row& row) { return std::string(magic_enum::enum_name(row.zone->by)); });
  table.add_number({"from", "m or degrees", "Start of the band, a sector's first bearing or a ring's radius", 3},
                   [](const Row& row) { return row.zone->from; });
  table.add_number({"to", "m or degrees", "End of the band, a sector's last bearing or a ring's radius", 3},
                   [](const Row& row) { return row.zone->to; });
  add_scanned_and_targets(table);
  table.add_words("statistic", "As the column of trees.csv with that name",
                  [](const Row& row) { return meaning_of(row.statistic).name; });
  table.add_words("unit", "Of the statistic", [](const Row& row) { return meaning_of(row.statistic).unit; });
  const auto add = [&](const char* name, const char* words, std::optional<double> Estimate::* member) {
    table.add({name, "", words}, [member](CsvWriter& csv, const Row& row) {
      csv.number((*row.zone)[row.statistic].*member, meaning_of(row.statistic).decimals);
    });
  };
  add("value", "Empty where it is unknown", &Estimate::value);
  add("low", "The low end of the 90% range", &Estimate::low);
  add("high", "The high end of the 90% range", &Estimate::high);
  table.insert_own_columns(study);
  return table;
}

TableMaker index_table() {
  TableMaker table;
  table.add_tree();
  table.add_words("file", "As in targets.csv", [](const Row& row) { return row.crossing->file; });
  table.add_number({"id", "", "As in targets.csv"}, [](const Row& row) { return row.crossing->target_id; });
  table.add_number({"x_m", "m", "East on the tree's plan", 4}, [](const Row& row) { return row.crossing->at.x_m; });
  table.add_number({"y_m", "m", "North on the tree's plan", 4}, [](const Row& row) { return row.crossing->at.y_m; });
  table.add_number({"depth_m", "m", "Of the root's top", 4},
                   [](const Row& row) { return row.crossing->depth_m.value; });
  table.add_number({"root_chance", "", "That it is a root and no stone; it counts by this much in every statistic", 3},
                   [](const Row& row) { return row.crossing->chance.value; });
  table.add_words("sized", "Whether its cross-section rests on its own fitted radius",
                  [](const Row& row) { return row.crossing->sized ? "TRUE" : "FALSE"; });
  for (const BiomassIndex index : magic_enum::enum_values<BiomassIndex>()) {
    table.add_number(meaning_of(index),
                     [index](const Row& row) { return row.crossing->indices[std::to_underlying(index)]; });
  }
  table.add_number({"volume_l", "L", "Of a cylinder along the link that leads to it", 3},
                   [](const Row& row) { return row.crossing->volume_l; });
  return table;
}

TableMaker concern_table() {
  TableMaker table;
  table.add_tree();
  table.add_words("concern", "What deserves a look", [](const Row& row) { return row.concern->words; });
  return table;
}

TableMaker calibration_table(const Calibration* applied) {
  TableMaker table;
  table.add_words("index", "As in indices.csv", [](const Row& row) { return meaning_of(row.calibration->index).name; });
  table.add_words("applied", "Whether biomass_kg rests on this index",
                  [applied](const Row& row) { return row.calibration == applied ? "TRUE" : "FALSE"; });
  table.add_number({"weighing", "", "Its place among the weighings, from 1"},
                   [](const Row& row) { return row.point->weighing + 1; });
  const auto add = [&](Meaning meaning, double Calibration::Point::* member) {
    table.add_number(std::move(meaning), [member](const Row& row) { return row.point->*member; });
  };
  add({"index_per_m", "", "Sum of the index for a metre of line in the weighed ground", 4},
      &Calibration::Point::index_per_m);
  add({"kg_per_m2", "kg/m2", "As weighed", 4}, &Calibration::Point::kg_per_m2);
  add({"predicted_kg_per_m2", "kg/m2", "By a fit to all the other weighings", 4},
      &Calibration::Point::predicted_kg_per_m2);
  table.add_number({"error_kg_per_m2", "kg/m2", "RMS error of this index's predictions", 4},
                   [](const Row& row) { return row.calibration->error_kg_per_m2; });
  return table;
}

std::vector<Row> calibration_rows(const Biomass& biomass) {
  std::vector<Row> rows;
  for (const Calibration& calibration : biomass.calibrations) {
    for (const auto& point : calibration.points) rows.push_back({.calibration = &calibration, .point = &point});
  }
  return rows;
}

}  // namespace

std::vector<OutputFile> study_tables(const StudyResults& results, const Study& study) {
  std::vector<Row> trees, statistics, crossings, concerns;
  for (const TreeSummary& tree : results.trees) {
    if (tree.placed_lines == 0) continue;
    trees.push_back({&tree, &tree.whole});
    for (const Zone& zone : tree.zones) {
      for (const Statistic each : magic_enum::enum_values<Statistic>()) statistics.push_back({&tree, &zone, each});
    }
    for (const RootCrossing& crossing : tree.crossings) crossings.push_back({.tree = &tree, .crossing = &crossing});
    for (const Concern& concern : tree.concerns) concerns.push_back({.tree = &tree, .concern = &concern});
  }
  CsvWriter dictionary({"table", "column", "unit", "meaning"});
  std::vector files{tree_table(study).file("trees.csv", trees, dictionary),
                    long_table(study).file("trees-long.csv", statistics, dictionary),
                    index_table().file("indices.csv", crossings, dictionary),
                    concern_table().file("concerns.csv", concerns, dictionary)};
  // It is written even when empty, so that no earlier run's calibration is left beside these tables.
  const Biomass& biomass = results.biomass;
  files.push_back(calibration_table(biomass.applied ? &biomass.calibrations[*biomass.applied] : nullptr)
                      .file("calibration.csv", calibration_rows(biomass), dictionary));
  files.push_back(text_file("dictionary.csv", dictionary.content()));
  return files;
}

}  // namespace rootecho::report
