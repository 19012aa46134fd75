#include "project/study_results.hpp"

#include <algorithm>
#include <map>

#include "project/names.hpp"
#include "project/study_run.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho {
namespace {

/// The densities of a series' trees, by thousandths of x, so that the same ring of two trees falls together.
using Densities = std::map<long, std::vector<Estimate>>;
constexpr double steps_per_unit = 1000;

Chart::Point point_of(double x, const std::vector<Estimate>& densities, bool of_groups) {
  if (!of_groups) return {x, *densities.front().value, densities.front().low, densities.front().high};
  std::vector<double> values;
  values.reserve(densities.size());
  for (const Estimate& density : densities) values.push_back(*density.value);
  const double centre = mean(values);
  const int trees = static_cast<int>(values.size());
  if (trees < 2) return {x, centre};
  const double reach = student_90(trees - 1) * standard_deviation(values) / std::sqrt(trees);
  return {x, centre, std::max(0.0, centre - reach), centre + reach};
}

Chart empty_comparison(Division by, bool of_groups) {
  const auto [subject, axis] = by == Division::depth    ? std::pair("depth", "Depth (m)")
                               : by == Division::sector ? std::pair("bearing", "Bearing from the trunk")
                                                        : std::pair("distance", "Distance from the trunk (m)");
  return {text("Root density against {}", subject), axis, "Roots a metre of line",
          of_groups ? "Means of trees, with 90% confidence intervals." : "With 90% ranges.", by == Division::sector};
}

}  // namespace

double student_90(int degrees_of_freedom) {
  static constexpr std::array tabled{6.314, 2.920, 2.353, 2.132, 2.015, 1.943, 1.895, 1.860, 1.833, 1.812};
  if (degrees_of_freedom <= std::ssize(tabled)) return tabled[std::max(1, degrees_of_freedom) - 1];
  // The Cornish-Fisher series about the normal quantile.
  const double inverse = 1.0 / degrees_of_freedom;
  return 1.6449 + inverse * (1.5238 + inverse * (1.4202 + inverse * 0.983));
}

std::string duration_label(double duration_s) {
  constexpr double minute_s = 60;
  return duration_s < 2 * minute_s ? text("{:.0f} s", duration_s) : text("{:.0f} min", duration_s / minute_s);
}

std::string label_of(BiomassIndex index) {
  std::string words = public_name(index);
  if (index != BiomassIndex::cross_section) std::ranges::replace(words, '-', ' ');
  return words;
}

Chart comparison(const StudyResults& results, const Study& study, Division by, std::optional<int> column) {
  std::map<std::string, Densities> groups;
  for (const TreeSummary& tree : results.trees) {
    const std::string group = column ? own_cell(study, tree.name, *column) : label_of(tree.name);
    for (const Zone& zone : tree.zones) {
      const bool wanted = zone.by == by || (by == Division::ring && zone.by == Division::distance);
      if (!wanted || !zone[Statistic::roots_per_m].value) continue;
      groups[group][std::lround(std::midpoint(zone.from, zone.to) * steps_per_unit)].push_back(
          zone[Statistic::roots_per_m]);
    }
  }
  Chart chart = empty_comparison(by, column.has_value());
  if (column) chart.title += ", by " + study.columns[*column];
  for (const auto& [group, densities] : groups) {
    Chart::Series& series = chart.series.emplace_back(group.empty() ? "not given" : group);
    for (const auto& [step, all] : densities) {
      series.points.push_back(point_of(static_cast<double>(step) / steps_per_unit, all, column.has_value()));
    }
  }
  std::ranges::stable_sort(chart.series, naturally_before, &Chart::Series::name);
  return chart;
}

Chart calibration_chart(const Calibration& calibration) {
  Chart::Series weighed{.name = "weighed", .joined = false}, fitted{.name = "fitted", .dotted = false};
  for (const Calibration::Point& point : calibration.points) {
    weighed.points.push_back({point.index_per_m, point.kg_per_m2});
  }
  const auto [least, most] = std::ranges::minmax(weighed.points, {}, &Chart::Point::x);
  for (const double x : {least.x, most.x}) {
    fitted.points.push_back({x, calibration.intercept_kg_per_m2 + calibration.slope * x});
  }
  return {.title = "Biomass calibration",
          .x_title = text("Sum of {} for a metre of line", label_of(calibration.index)),
          .y_title = "Dry roots (kg/m²)",
          .caption = text("Cross-validated error {:.3g} kg/m², from {} weighings.", calibration.error_kg_per_m2,
                          calibration.points.size()),
          .series = {weighed, fitted}};
}

}  // namespace rootecho
