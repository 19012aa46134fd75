#include "survey/bars.hpp"

#include <gtest/gtest.h>

#include "project/plan.hpp"
#include "radargram/random.hpp"

namespace rootecho::survey {
namespace {

/// A bar of five crossings, over 1 m.
void add_bar(TreeMap& map, PlanPoint start, double bearing_deg, double cover_m) {
  MapPath path{.kind = PathClass::reinforcement};
  for (int step = 0; step < 5; ++step) {
    path.targets.push_back(static_cast<int>(map.targets.size()));
    map.targets.push_back({.target = {.depth_m = {cover_m}},
                           .at = start + towards(bearing_deg) * (0.25 * step),
                           .path = static_cast<int>(map.paths.size())});
  }
  if (map.paths.size() % 2 == 1) std::ranges::reverse(path.targets);
  map.paths.push_back(path);
}

TEST(Bars, TwoMatsUnderALineAreMeasuredApartDespiteAMissedBarAndASag) {
  std::vector<BarCrossing> crossings{{0.77, 0.01}};
  for (int bar = 0; bar < 10; ++bar) {
    if (bar != 4) crossings.push_back({0.15 * bar, 0.04 + 0.004 * bar});
    crossings.push_back({0.05 + 0.2 * bar, 0.16});
  }
  const std::vector<BarLayer> layers = layers_under_line(crossings);
  ASSERT_EQ(layers.size(), 3);
  EXPECT_EQ(layers[0].bars, 9);
  EXPECT_FALSE(layers[0].bearing_deg);
  EXPECT_NEAR(layers[0].spacing->median_m, 0.15, 1e-9);
  EXPECT_NEAR(layers[0].spacing->most_m, 0.30, 1e-9);
  EXPECT_NEAR(layers[0].cover.least_m, 0.04, 1e-9);
  EXPECT_NEAR(layers[1].spacing->median_m, 0.2, 1e-9);
  EXPECT_NEAR(layers[1].cover.median_m, 0.16, 1e-9);
  // The shallowest thing is the one that a drill meets, so it is never dropped.
  EXPECT_EQ(layers[2].number, 0);
  EXPECT_EQ(layers[2].cover.least_m, 0.01);
  EXPECT_FALSE(layers[2].spacing);
  EXPECT_TRUE(layers_under_line({}).empty());
}

TEST(Bars, AMatAtAnyAngleGivesEachDirectionItsSpacingSquareToTheBars) {
  Random random(1);
  for (int trial = 0; trial < 20; ++trial) {
    const double bearing = random.uniform(1, 89);
    TreeMap map{.lines = {{}}};
    for (int bar = 0; bar < 5; ++bar) {
      add_bar(map, towards(bearing + 90) * (0.2 * bar), bearing, 0.05);
      add_bar(map, towards(bearing) * (0.25 * bar), bearing + 90, 0.066);
    }
    // The second piece of a bar whose middle was missed.
    add_bar(map, towards(bearing) * 1.3, bearing, 0.05);
    measure_bars(map);
    ASSERT_EQ(map.bar_layers.size(), 2);
    const BarLayer &upper = map.bar_layers[0], &lower = map.bar_layers[1];
    EXPECT_EQ(upper.bars, 5);
    EXPECT_NEAR(*upper.bearing_deg, bearing, 1e-6);
    EXPECT_NEAR(upper.spacing->least_m, 0.2, 1e-9);
    EXPECT_NEAR(upper.spacing->most_m, 0.2, 1e-9);
    EXPECT_NEAR(*lower.bearing_deg, bearing + 90, 1e-6);
    EXPECT_NEAR(lower.spacing->median_m, 0.25, 1e-9);
  }
}

}  // namespace
}  // namespace rootecho::survey
