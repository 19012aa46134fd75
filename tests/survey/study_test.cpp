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
  EXPECT_EQ(sized.targets, 18);
  EXPECT_NEAR(*sized[count].value, 18, 0.05);
  EXPECT_EQ(sized[count_linked].value, sized[count].value);
  EXPECT_TRUE(sized[count].low > 17 && sized[count].high >= 20 && sized[count].high <= 23);
  EXPECT_NEAR(*sized[roots_per_m].value, 18 / (2 * pi * 4.2), 0.002);
  EXPECT_NEAR(*sized[median_depth_m].value, 0.3, 0.002);
  EXPECT_NEAR(*sized[median_spread_m].value, 1.4, 0.005);
  EXPECT_EQ(sized[count_2_to_5_cm].value, sized[count].value);
  EXPECT_NEAR(*sized[cross_section_cm2].value, 18 * pi * 4, 1);
  EXPECT_NEAR(*sized[linked_length_m].value, 6 * 0.8, 0.02);
  EXPECT_NEAR(*sized[linked_volume_l].value, 6 * 0.8 * pi * 0.4, 0.05);
  for (const Statistic size : {count_2_to_5_cm, cross_section_cm2, linked_volume_l}) {
    EXPECT_FALSE(trees[1].whole[size].value);
  }
  EXPECT_EQ(trees[2].whole[count].high, 1);
  EXPECT_FALSE(trees[2].whole[median_depth_m].value);
  EXPECT_FALSE(trees[0].biomass_kg.value);
}

/// Eight roots, and on each ring eight stones with a sixth of their echo, all at any gain.
SummariseStudy stony_tree(int rings, double gain, const std::function<void(Target&, Target&)>& change_first = {}) {
  constexpr int roots = 8;
  Random random(rings);
  SummariseStudy study;
  std::vector<SurveyedLine> lines;
  for (int ring = 0; ring < rings; ++ring) {
    const Placement place = nth_placement(RingPattern{.first_radius_m = 1}, ring);
    const int id = add_line(study.project, {}, 0);
    find_line(study.project, id)->placements = {place};
    const double length_m = 2 * pi * place.radius_m;
    SurveyedLine& line = lines.emplace_back(empty_line(id, place, length_m));
    for (int root = 0; root < roots; ++root) {
      add_target(line, (root + 0.3) / roots * length_m, 0.3).amplitude = gain * std::exp(random.normal(0, 0.2));
      Target& stone = add_target(line, random.uniform(0, length_m), random.uniform(0.4, 0.9));
      stone.amplitude = gain * 0.3 / *stone.depth_m.value / 6 * std::exp(random.normal(0, 0.3));
      stone.radius_m = {};
    }
  }
  if (change_first) change_first(lines[0].result.findings.targets[0], lines[0].result.findings.targets[1]);
  study.maps.push_back(survey::map_tree({}, lines, {Sought::root, false}).value());
  return study;
}

TEST(Study, CountsRootsAndNotStonesWithAnyNumberOfRings) {
  for (const auto& [rings, gain] : {std::pair(1, 1.0), {2, 1e4}, {5, 1e-3}}) {
    const Zone whole = survey::summarise(stony_tree(rings, gain)).trees[0].whole;
    const int real = 8 * rings;
    EXPECT_EQ(whole.targets, 2 * real);
    EXPECT_NEAR(*whole[count].value, real, 0.1 * real) << rings;
    EXPECT_TRUE(whole[count].low <= real && whole[count].high >= real) << rings;
    EXPECT_NEAR(*whole[depth_p75_m].value, 0.3, 0.01) << rings;
  }
}

TEST(Study, CountsWhatAPersonAcceptedAndDoubtsARadiusThatNothingBearsOut) {
  for (const int rings : {1, 3}) {
    const auto change = [](Target& root, Target& stone) {
      root.radius_m = {0.15};
      root.amplitude = 1;
      stone.review = Review::accepted;
    };
    const TreeSummary tree = survey::summarise(stony_tree(rings, 1, change)).trees[0];
    const auto accepted = std::ranges::find_if(
        tree.crossings, [](const RootCrossing& each) { return each.line == 1 && each.target_id == 2; });
    EXPECT_EQ(accepted->chance.low, 1);
    const double real_cm2 = (8 * rings + 1) * pi * 4;
    EXPECT_NEAR(*tree.whole[cross_section_cm2].value, real_cm2, 0.1 * real_cm2);
  }
}

TEST(Study, PlacesOneChannelOfEachFile) {
  Project project;
  for (const char* key : {"a", "b"}) {
    for (const int channel : {0, 1}) add_line(project, {.main = {key, key}}, channel);
  }
  project.lines[0].placements = {nth_placement(RingPattern{}, 0)};
  keep_channel(project, 1);
  ASSERT_EQ(project.lines.size(), 2);
  EXPECT_EQ(project.lines[0].channel, 0);
  EXPECT_EQ(project.lines[1].channel, 1);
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
  const Table no_units{"weights.csv", {"x", "y", "radius", "dry_kg"}, {{"1", "0", "0.1", "0.2"}}};
  EXPECT_THAT(survey::read_weighings(no_units).error().cause, HasSubstr("x_m"));
}

TEST(Study, WritesDecimalCommasAsPointsUnlessTheyMayBeSomethingElse) {
  const Table own{
      "own.csv", {"tree", "stem", "price", "plots"}, {{"a", "31,5", "1,250", "1,2"}, {"b", "", "900", "1,2,3"}}};
  EXPECT_THAT(survey::read_tree_columns(own)->records[0].cells, ::testing::ElementsAre("31.5", "1,250", "1,2"));
}

}  // namespace
}  // namespace rootecho::testing
