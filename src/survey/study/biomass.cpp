// Dry mass for a square metre is fitted by least squares as a straight line of an index for a metre of line.
// A straight line holds at any scale, so one fitted to cores applies to a whole tree; its intercept stands for the
// roots that are too thin to show.
#include "survey/study/biomass.hpp"

#include <algorithm>
#include <ranges>

#include "project/plan.hpp"
#include "project/study_run.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "survey/study/zones.hpp"

namespace rootecho::survey {
namespace {

constexpr std::size_t fewest_weighings = 5;
/// Below this, chance alone could have made the best of four indices look useful.
constexpr double least_skill = 0.25;

using Points = std::vector<Calibration::Point>;

struct WeighedGround {
  int weighing = 0;
  double area_m2 = 0;
  double kg_per_m2 = 0;
  Indices indices_per_m;
};

struct StraightLine {
  double mean_x = 0;
  double mean_y = 0;
  double squares_x = 0;
  double slope = 0;
  [[nodiscard]] double at(double x) const { return mean_y + slope * (x - mean_x); }
};

StraightLine line_through(const Points& points) {
  StraightLine line{mean(points | std::views::transform(&Calibration::Point::index_per_m)),
                    mean(points | std::views::transform(&Calibration::Point::kg_per_m2))};
  double products = 0;
  for (const Calibration::Point& point : points) {
    line.squares_x += std::pow(point.index_per_m - line.mean_x, 2);
    products += (point.index_per_m - line.mean_x) * (point.kg_per_m2 - line.mean_y);
  }
  if (line.squares_x > 0) line.slope = products / line.squares_x;
  return line;
}

Calibration fitted(BiomassIndex index, Points points) {
  double squares = 0, squares_of_mean = 0;
  for (int left_out = 0; left_out < std::ssize(points); ++left_out) {
    Points others = points;
    others.erase(others.begin() + left_out);
    const StraightLine line = line_through(others);
    Calibration::Point& point = points[left_out];
    point.predicted_kg_per_m2 = line.at(point.index_per_m);
    squares += std::pow(point.predicted_kg_per_m2 - point.kg_per_m2, 2);
    squares_of_mean += std::pow(line.mean_y - point.kg_per_m2, 2);
  }
  const StraightLine line = line_through(points);
  const double error = std::sqrt(squares / points.size());
  return {
      index, std::move(points), line.at(0), line.slope, error, squares_of_mean > 0 ? 1 - squares / squares_of_mean : 0};
}

Result<WeighedGround> ground_of(const Weighing& weighing, std::span<const TreeMap> maps,
                                std::span<const TreeSummary> trees) {
  const auto map =
      std::ranges::find_if(maps, [&](const TreeMap& each) { return names_tree(weighing.tree, each.tree.name); });
  const auto tree = map == maps.end() ? trees.end() : std::ranges::find(trees, map->tree.name, &TreeSummary::name);
  if (tree == trees.end()) return failure(ErrorKind::bad_setting, text("no tree is called '{}'.", weighing.tree));
  const auto inside = [&](PlanPoint point) {
    return !weighing.radius_m || distance(point, weighing.at) <= *weighing.radius_m;
  };
  double scanned_m = 0;
  for (const LineStep& step : steps_of(*map)) scanned_m += inside(step.at) ? step.length_m : 0;
  const double area_m2 =
      weighing.radius_m ? std::numbers::pi * std::pow(*weighing.radius_m, 2) : tree->surveyed_m2.value_or(0);
  // A line that only grazes the circle says little about it.
  if (area_m2 <= 0 || scanned_m <= weighing.radius_m.value_or(0)) {
    return failure(ErrorKind::bad_setting, "no line runs through it.");
  }
  std::vector<const RootCrossing*> crossings;
  for (const RootCrossing& crossing : tree->crossings) {
    if (inside(crossing.at)) crossings.push_back(&crossing);
  }
  return WeighedGround{0, area_m2, weighing.dry_kg / area_m2, indices_per_m(crossings, scanned_m)};
}

void choose(Biomass& biomass, std::optional<BiomassIndex> wanted) {
  const std::vector<Calibration>& all = biomass.calibrations;
  const auto merit = [](const Calibration& calibration) {
    return calibration.slope > 0 ? calibration.skill : -HUGE_VAL;
  };
  const auto chosen =
      wanted ? std::ranges::find(all, *wanted, &Calibration::index) : std::ranges::max_element(all, {}, merit);
  if (chosen == all.end()) {
    biomass.reason = text("a calibration needs at least {} weighings on the lines{}.", fewest_weighings,
                          wanted ? " that have the chosen index" : "");
  } else if (merit(*chosen) < least_skill) {
    biomass.reason = text("{} the weights clearly better than their mean does.",
                          wanted ? "the chosen index does not predict" : "no index predicts");
  } else {
    biomass.applied = static_cast<int>(chosen - all.begin());
  }
}

/// The range is that of the fitted line, plus the scatter that is left once the tree's ground is averaged.
Estimate biomass_kg(const TreeSummary& tree, const Calibration& calibration, double weighed_m2) {
  const std::optional<double> x = tree.whole.indices_per_m[std::to_underlying(calibration.index)];
  if (!x || !(tree.surveyed_m2 > 0)) return {.reason = text("its roots have no {}.", label_of(calibration.index))};
  const StraightLine line = line_through(calibration.points);
  const int count = static_cast<int>(calibration.points.size());
  const double variances =
      1.0 / count + std::pow(*x - line.mean_x, 2) / line.squares_x + std::min(1.0, weighed_m2 / *tree.surveyed_m2);
  const double reach = student_90(count - 2) * calibration.error_kg_per_m2 * std::sqrt(variances);
  const auto in_kg = [&](double kg_per_m2) { return std::max(0.0, kg_per_m2) * *tree.surveyed_m2; };
  if (line.at(*x) <= 0) return {.reason = "its index lies below those that were calibrated."};
  return {in_kg(line.at(*x)), in_kg(line.at(*x) - reach), in_kg(line.at(*x) + reach)};
}

Result<Weighing> weighing_of(const Table& table, std::size_t row) {
  const auto dry_kg = table.number(row, "dry_kg");
  if (!dry_kg) return failure(dry_kg);
  if (*dry_kg < 0) return table.bad_row(row, "dry_kg is negative.");
  const auto radius_m = table.optional_number(row, "radius_m");
  if (!radius_m) return failure(radius_m);
  Weighing weighing{.tree = std::string(table.cell(row, "tree")), .dry_kg = *dry_kg, .radius_m = *radius_m};
  if (!*radius_m && table.cell(row, "x_m").empty() && table.cell(row, "y_m").empty()) return weighing;
  if (!(*radius_m > 0)) return table.bad_row(row, "a core or dig needs a radius_m above 0.");
  const auto x_m = table.number(row, "x_m"), y_m = table.number(row, "y_m");
  if (!x_m || !y_m) return failure(x_m ? y_m : x_m);
  weighing.at = {*x_m, *y_m};
  return weighing;
}

}  // namespace

Result<std::vector<Weighing>> read_weighings(const Table& table) {
  constexpr std::size_t most_weighings = 2000;
  if (const auto complete = table.require({"dry_kg"}); !complete) return failure(complete);
  if (table.rows.size() > most_weighings) {
    return failure(ErrorKind::too_large, text("it has over {} weighings.", most_weighings), table.file);
  }
  if (table.rows.empty())
    return failure(ErrorKind::unreadable, "it has no rows; add one for each weighing.", table.file);
  // Without its place, a core would be taken for a whole tree.
  for (const char* column :
       {"x", "y", "radius", "x_cm", "y_cm", "radius_cm", "diameter", "diameter_cm", "diameter_m"}) {
    if (!table.has(column) || table.has("radius_m")) continue;
    return failure(ErrorKind::unreadable,
                   text("it has a column '{}'; give a core's place as x_m, y_m and radius_m, in metres.", column),
                   table.file);
  }
  std::vector<Weighing> weighings;
  for (std::size_t row = 0; row < table.rows.size(); ++row) {
    const Result<Weighing> weighing = weighing_of(table, row);
    if (!weighing) return failure(weighing);
    weighings.push_back(*weighing);
  }
  return weighings;
}

Biomass calibrate(const Study& study, std::span<const TreeMap> maps, std::span<TreeSummary> trees) {
  Biomass biomass;
  std::vector<WeighedGround> grounds;
  for (int number = 0; number < std::ssize(study.weighings); ++number) {
    if (const auto ground = ground_of(study.weighings[number], maps, trees)) {
      grounds.emplace_back(*ground).weighing = number;
    } else {
      biomass.remarks.push_back(text("weighing {} is left out: {}", number + 1, ground.error().cause));
    }
  }
  for (std::size_t index = 0; index < index_count; ++index) {
    Points points;
    for (const WeighedGround& ground : grounds) {
      if (const auto x = ground.indices_per_m[index]) points.push_back({ground.weighing, *x, ground.kg_per_m2});
    }
    if (points.size() < fewest_weighings) continue;
    biomass.calibrations.push_back(fitted(static_cast<BiomassIndex>(index), std::move(points)));
  }
  choose(biomass, study.index);
  for (TreeSummary& tree : trees) {
    tree.biomass_kg = biomass.applied ? biomass_kg(tree, biomass.calibrations[*biomass.applied],
                                                   mean(grounds | std::views::transform(&WeighedGround::area_m2)))
                                      : Estimate{.reason = biomass.reason};
  }
  return biomass;
}

}  // namespace rootecho::survey
