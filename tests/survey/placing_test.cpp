#include <gmock/gmock.h>

#include "made_up_lines.hpp"
#include "project/plan.hpp"
#include "survey/geodesy.hpp"
#include "survey/layout_table.hpp"
#include "survey/slices.hpp"

namespace rootecho::survey {
namespace {

using namespace rootecho::testing;
using ::testing::HasSubstr;

MATCHER_P2(is_at, x_m, y_m, "") { return distance(arg, {static_cast<double>(x_m), static_cast<double>(y_m)}) < 0.005; }

TreeMap map_of(const SurveyedLine& line, const Tree& tree = {}) { return *map_tree(tree, {&line, 1}); }

TEST(Layout, NamesEachBadRowAndPlacesTheOthers) {
  const Table table{"site/layout.csv",
                    {"File", " Tree ", "radius_m", "start_deg", "end_deg", "direction", "x0_m", "y0_m", "x1_m", "y1_m"},
                    {{"a\\1.dzt", "oak", "0,6", "0", "", "CCW"},
                     {"b/1.dzt", "ash", "", "", "", "", "0", "1", "2", "1"},
                     {"2.dzt", "", "wide", "0", "", "cw"},
                     {"2.dzt", "", "1", "0", "", "left"},
                     {"2.dzt", "", "", "", "", "", "1", "1", "1", "1"},
                     {"1.dzt", "", "1", "0", "", "cw"},
                     {"a/1.dzt", "", "1", "0", "", "cw"}}};
  Project project;
  for (const char* path : {"site/a/1.DZT", "site/b/1.dzt"}) add_line(project, {{path}}, 0);
  const std::vector<Error> errors = apply_layout(project, *read_layout(table), PathMatch::ending);
  const std::array causes{"row 4: radius_m is 'wide'", "row 5: direction is 'left'", "row 6: the line starts and ends",
                          "row 7: 2 files are called", "row 8: 'a/1.dzt' is already placed by row 2"};
  ASSERT_EQ(errors.size(), causes.size());
  for (std::size_t index = 0; index < causes.size(); ++index)
    EXPECT_THAT(errors[index].cause, HasSubstr(causes[index]));
  EXPECT_EQ(tree_names(project), (std::vector<std::string>{"ash", "oak"}));
  EXPECT_EQ(project.lines[0].placements.at(0).radius_m, 0.6);
  EXPECT_FALSE(project.lines[0].placements[0].clockwise);
}

TEST(Layout, ReadsHeadingsAsPeopleWriteThem) {
  const Layout layout = *read_layout({"layout.csv",
                                      {"File", "Radius (m)", "Start [deg]", "End deg", "Direction", "Center X (m)"},
                                      {{"1.dzt", "1", "10", "100", "cw", "2"}}});
  EXPECT_EQ(layout.rows.at(0).placement.end_deg, 100);
  EXPECT_THAT(layout.rows[0].placement.points.at(0), is_at(2, 0));
}

TEST(Placing, StretchesAClosedRingAndWrapsAtItsSeam) {
  SurveyedLine line = empty_line(1, nth_placement(RingPattern{.first_radius_m = 1}, 0), 8);
  for (const double position_m : {0.02, 2.0, 7.97}) add_target(line, position_m, 0.3);
  const TreeMap map = map_of(line);
  ASSERT_EQ(map.targets.size(), 2U);
  EXPECT_THAT(map.targets[0].at, is_at(-1, 0));
  EXPECT_THAT(map.warnings.at(0).words, HasSubstr("+27%"));

  line.placements[0].end_deg.reset();
  EXPECT_THAT(map_of(line).targets[1].at, is_at(-std::sin(2), std::cos(2)));
}

TEST(Placing, LetsTheWheelMeasureAStraightLineAndTheLayoutOneWithout) {
  SurveyedLine line = empty_line(1, {.points = {{1, 1}, {1, 3}}}, 4);
  add_target(line, 3, 0.3);
  EXPECT_THAT(map_of(line).targets[0].at, is_at(1, 4));
  line.result.channel.axes.trace_spacing_m.reset();
  EXPECT_THAT(map_of(line).targets[0].at, is_at(1, 2.5));
}

TEST(Placing, SplittingMovesNoTargetAndLeavingOutDropsItsOwn) {
  for (const Placement& placement : {Placement{.points = {{0, 0}, {3, 4}}}, nth_placement(RingPattern{}, 1),
                                     Placement{Course::free, {{0, 0}, {2, 0}, {2, 3}}}}) {
    SurveyedLine line = empty_line(1, placement, 6);
    for (const double position_m : {1.0, 2.5, 5.0}) add_target(line, position_m, position_m / 10);
    const TreeMap whole = map_of(line);
    const auto [first, second] = split_near(placement, whole.lines[0], Polyline(whole.lines[0].points).at(3));
    line.placements = {first, second};
    const TreeMap parts = map_of(line);
    ASSERT_EQ(parts.targets.size(), 3U);
    for (int target = 0; target < 3; ++target) {
      EXPECT_THAT(parts.targets[target].at, is_at(whole.targets[target].at.x_m, whole.targets[target].at.y_m));
    }
    line.placements[0].left_out = true;
    EXPECT_EQ(map_of(line).targets.size(), 1U);
  }
}

TEST(Placing, FollowsGpsFixes) {
  // At 45 degrees a degree is 111,131.7 m northwards and 78,846.8 m eastwards.
  SurveyedLine line = empty_line(1, {.course = Course::gps}, 10);
  line.result.channel.fixes = {{0, 45, 7}, {1000, 45 + 6 / 111'131.7, 7 + 8 / 78'846.8}};
  add_target(line, 5, 0.3);
  EXPECT_THAT(map_of(line).targets.at(0).at, is_at(4, 3));

  const Georeference facing_east{{10, 10}, 45, 7, 90};
  EXPECT_NEAR(on_globe(facing_east, {10, 110}).longitude_deg, 7 + 100 / 78'846.8, 1e-8);
  EXPECT_THAT(on_plan(facing_east, on_globe(facing_east, {-250, 40})), is_at(-250, 40));
}

TEST(Summaries, CountWhatWasSurveyedAndNothingElse) {
  std::vector<SurveyedLine> lines;
  for (int ring = 0; ring < 4; ++ring) {
    const Placement half = nth_placement(RingPattern{.end_deg = 180, .clockwise = true}, ring);
    lines.push_back(empty_line(ring, half, *planned_length_m(half)));
    add_target(lines.back(), *planned_length_m(half) / 2, 0.3 + 0.02 * ring);
  }
  const Tree tree{.trunks = {{{}, 0.125}}, .trench = Trench{{1.2, -3}, {1.2, 3}, 0.5}};
  const TreeMap map = *map_tree(tree, lines);
  EXPECT_NEAR(*map.depth_reached_m, 1, 1e-9);
  EXPECT_NEAR(*map.thinnest_root_m, 0.1 / 6, 1e-9);

  constexpr int east = 2, west = 6;
  EXPECT_NEAR(*map.density.bands.at(1)[east].per_m(), 4 / (4.8 * std::numbers::pi / 4), 0.05);
  EXPECT_EQ(map.density.bands[0][east].per_m(), 0);
  EXPECT_EQ(map.density.all_depths[west].per_m(), std::nullopt);

  ASSERT_EQ(map.wall->crossings.size(), 1U);
  EXPECT_NEAR(map.wall->crossings[0].along_m, 3, 0.01);
  EXPECT_NEAR(*map.wall->crossings[0].depth_m, 0.33, 0.001);
  EXPECT_TRUE(map.wall->crossings[0].cut);
  EXPECT_NEAR(length_m(map.wall->protected_ground), 1.8, 0.03);
  EXPECT_NEAR(length_m(map.wall->unsurveyed), 6 - 2 * 1.6, 0.05);
}

TEST(Summaries, ReachAsDeepAsTheSignalOrTheDeepestTarget) {
  std::vector<SurveyedLine> lines = empty_grid({}, 3);
  lines[0].result.faded_ns = lines[1].result.faded_ns = 10;
  add_target(lines[1], 1, 0.7);
  lines[2].result.findings.velocity_m_per_ns.reset();
  const TreeMap map = *map_tree({}, lines);
  for (const auto& [line, depth_m] : {std::pair{0, 0.5}, {1, 0.7}, {2, 1.0}}) {
    EXPECT_NEAR(map.lines[line].depth_reached_m.value(), depth_m, 1e-9);
  }
  EXPECT_NEAR(*map.depth_reached_m, 0.5, 1e-9);
}

TEST(Slices, FocusAHyperbolaAtItsPlaceAndDepth) {
  const TreeMap map = *map_tree({}, empty_grid({.length_m = 2}, 3));
  Radargram echoes = Radargram::zeros(201, 200, {.sample_interval_ns = 0.1, .trace_spacing_m = trace_spacing_m});
  for (int trace = 0; trace < echoes.traces; ++trace) {
    for (int row = 0; row < echoes.samples; ++row) {
      const double late = std::numbers::pi * (0.1 * row - 2 * std::hypot(0.01 * trace - 0.5, 0.35) / soil_m_per_ns);
      echoes.at(trace, row) = static_cast<float>((1 - 2 * late * late) * std::exp(-late * late));
    }
  }
  DepthProfile profile{.line = 2, .slices = 12};
  extend_profile(profile, echoes, 0, echoes.traces, soil_m_per_ns, 0.1);
  EXPECT_EQ((std::ranges::max_element(profile.strengths) - profile.strengths.begin()) % profile.slices, 3);
  EXPECT_LT(profile.strengths.back(), 0);
  const DepthSlice slice = depth_slice(map, {&profile, 1}, 3);
  const auto brightest = std::ranges::max_element(slice.strengths) - slice.strengths.begin();
  EXPECT_NEAR(slice.bounds.low.x_m + slice.bounds.size().x_m * (brightest % slice.columns) / slice.columns, 0.5, 0.04);
}

}  // namespace
}  // namespace rootecho::survey
