#include "survey/study/study.hpp"

#include <gmock/gmock.h>

#include "made_up_lines.hpp"
#include "project/study_run.hpp"
#include "radargram/random.hpp"
#include "survey/study/biomass.hpp"
#include "survey/study/inspection.hpp"

namespace rootecho::testing {
namespace {

using enum Statistic;
using ::testing::HasSubstr;

constexpr double pi = std::numbers::pi;

/// Straight roots that run out over rings of 1, 1.4 and 1.8 m, 0.3 m deep.
void add_tree(SummariseStudy& study, const std::string& name, int roots, std::optional<double> radius_m = 0.02) {
  std::vector<SurveyedLine> lines;
  for (int ring = 0; ring < 3; ++ring) {
    const Placement place = nth_placement(RingPattern{.first_radius_m = 1}, ring);
    Line& line = *find_line(study.project, add_line(study.project, {}, 0));
    line.tree = name;
    line.placements = {place};
    const double length_m = 2 * pi * place.radius_m;
    lines.push_back(empty_line(line.id, place, length_m));
    for (int root = 0; root < roots; ++root) {
      add_target(lines.back(), (root + 0.3) / roots * length_m, 0.3).radius_m = {radius_m};
    }
  }
  study.maps.push_back(survey::map_tree({.name = name}, lines, {Sought::root, false}).value());
}

TEST(Study, MeasuresKnownRootsAndLeavesTheUnknownEmpty) {
  SummariseStudy study;
  add_tree(study, "a", 6);
  add_tree(study, "b", 6, std::nullopt);
  add_tree(study, "c", 0);
  const auto trees = survey::summarise(study).trees;
  const Zone& sized = trees[0].whole;
  EXPECT_EQ(sized[count].value, 18);
  EXPECT_EQ(sized[count_linked].value, 18);
  EXPECT_NEAR(*sized[count].low, 18 - 1.645 * std::sqrt(18), 1.5);
  EXPECT_NEAR(*sized[roots_per_m].value, 18 / (2 * pi * 4.2), 0.002);
  EXPECT_NEAR(*sized[median_depth_m].value, 0.3, 0.002);
  EXPECT_NEAR(*sized[median_spread_m].value, 1.4, 0.005);
  EXPECT_EQ(sized[count_2_to_5_cm].value, 18);
  EXPECT_NEAR(*sized[cross_section_cm2].value, 18 * pi * 4, 1);
  EXPECT_NEAR(*sized[linked_length_m].value, 6 * 0.8, 0.02);
  EXPECT_NEAR(*sized[linked_volume_l].value, 6 * 0.8 * pi * 0.4, 0.05);
  for (const Statistic size : {count_2_to_5_cm, cross_section_cm2, linked_volume_l}) {
    EXPECT_FALSE(trees[1].whole[size].value);
  }
  EXPECT_EQ(trees[2].whole[count].high, 3);
  EXPECT_FALSE(trees[2].whole[median_depth_m].value);
  EXPECT_FALSE(trees[0].biomass_kg.value);
}

TEST(Study, CalibratesOnWeightsThatFollowTheRootsAndOnNoOthers) {
  SummariseStudy study;
  std::vector<Weighing>& weighings = study.project.study.weighings;
  for (int roots = 3; roots <= 8; ++roots) {
    add_tree(study, std::to_string(roots), roots);
    weighings.push_back({std::to_string(roots), 1 + 2 * roots + (roots % 2 == 0 ? 0.2 : -0.2)});
  }
  add_tree(study, "unweighed", 6);
  weighings.push_back({"3", 1, {9, 9}, 0.1});
  const StudyResults results = survey::summarise(study);
  EXPECT_THAT(results.biomass.remarks, ::testing::ElementsAre(HasSubstr("no line runs through it")));
  ASSERT_TRUE(results.biomass.applied);
  const Estimate& mass = results.trees.back().biomass_kg;
  EXPECT_NEAR(*mass.value, 13, 0.1);
  EXPECT_TRUE(mass.low < 12.8 && mass.low > 12 && mass.high > 13.2 && mass.high < 14);

  for (int tree = 0; tree < 6; ++tree) weighings[tree].dry_kg = 5 + tree % 2;
  EXPECT_FALSE(survey::summarise(study).trees.back().biomass_kg.value);
}

TEST(Study, ComparesGroupsByTheirMeans) {
  SummariseStudy study;
  add_tree(study, "a", 4);
  add_tree(study, "b", 8);
  Study& own = study.project.study;
  for (const char* tree : {"a", "b"}) set_own_cell(own, tree, add_own_column(own, "species"), "oak");
  const Chart chart = comparison(survey::summarise(study), own, Division::ring, 0);
  ASSERT_EQ(chart.series.size(), 1);
  EXPECT_NEAR(chart.series[0].points[0].y, 6 / (2 * pi), 0.002);
  EXPECT_NEAR(*chart.series[0].points[0].high, (6 + 6.314 * 2) / (2 * pi), 0.01);
}

TEST(Study, TellsNoiseFromClipping) {
  Radargram noisy = Radargram::zeros(50, 100, {.sample_interval_ns = 0.1}, {1000}), clipped = noisy;
  Random random(1);
  for (std::size_t cell = 0; cell < noisy.values.size(); ++cell) {
    noisy.values[cell] = static_cast<float>(random.normal());
    clipped.values[cell] = static_cast<float>(std::clamp(std::sin(cell * pi / 10), -0.7, 0.7));
  }
  const auto inspect = [](const Radargram& line) {
    const InspectLine request;
    survey::Inspector inspector(request);
    inspector.add(line, line, 0, line.traces);
    return inspector.inspection();
  };
  EXPECT_GT(inspect(noisy).noise_share, 0.9);
  EXPECT_EQ(inspect(noisy).clipped_share, 0);
  EXPECT_LT(inspect(clipped).noise_share, 0.01);
  EXPECT_EQ(inspect(clipped).clipped_share, 1);
}

TEST(Study, RefusesTablesThatCouldBeMisread) {
  const Table twice{"own.csv", {"tree", "age"}, {{"a", "1"}, {"A", "2"}}};
  EXPECT_THAT(survey::read_tree_columns(twice).error().cause, HasSubstr("row 3"));
  const Table no_radius{"weights.csv", {"x_m", "y_m", "dry_kg"}, {{"1", "0", "0.2"}}};
  EXPECT_THAT(survey::read_weighings(no_radius).error().cause, HasSubstr("radius_m"));
}

}  // namespace
}  // namespace rootecho::testing
