#include <gmock/gmock.h>

#include "made_up_lines.hpp"
#include "project/plan.hpp"
#include "radargram/random.hpp"
#include "survey/root_system.hpp"

namespace rootecho::survey {
namespace {

using namespace rootecho::testing;
using ::testing::HasSubstr;

/// Right links, all links, length recovered and all length.
struct Score {
  double right = 0;
  double links = 0;
  double recovered_m = 0;
  double length_m = 0;
};

/// What the echoes say besides their place. `misleading` has another gain on every line, and shapes that are noise.
enum class Echoes { mute, telling, misleading };

/// The lines as a detector would give them that misses one crossing in ten; a crossing's id is its number from 1.
std::vector<SurveyedLine> detected(const SimulatedTree& tree, int seed, Echoes echoes) {
  Random random(seed);
  std::vector<SurveyedLine> lines;
  const auto add = [&](int line, const SceneTarget& truth, int id) {
    Target& target = add_target(lines[line], truth.position_m, truth.depth_m * random.normal(1, 0.04),
                                truth.radius_m * std::exp(random.normal(0, 0.3)));
    target.id = id;
    if (echoes == Echoes::mute) return;
    const double sine = std::sin(truth.crossing_deg * radians_per_degree);
    const double gain = echoes == Echoes::misleading ? 1 + 7 * line % 11 : 1;
    target.amplitude = gain * (id == 0 ? 0.2 : 1) * truth.radius_m * sine * std::exp(random.normal(0, 0.2));
    target.apparent_velocity_m_per_ns =
        soil_m_per_ns * (echoes == Echoes::telling ? random.normal(1, 0.03) / sine : random.uniform(0.7, 1.6));
  };
  for (const auto& [placement, scene] : tree.lines) {
    const int line = static_cast<int>(lines.size());
    lines.push_back(empty_line(line, placement, scene.line.length_m));
    for (const SceneTarget& target : scene.targets) {
      const bool on_the_line = target.position_m >= 0 && target.position_m <= scene.line.length_m;
      if (target.material == Substance::stone && on_the_line) add(line, target, 0);
    }
  }
  for (int index = 0; index < std::ssize(tree.crossings); ++index) {
    if (!random.chance(0.1)) add(tree.crossings[index].line, tree.crossings[index].target, index + 1);
  }
  return lines;
}

void add_score(Score& score, const SimulatedTree& tree, const TreeMap& map) {
  std::set<int> recovered;
  for (const MapPath& path : map.paths) {
    for (std::size_t place = 1; place < path.targets.size(); ++place) {
      const auto [inner, outer] = std::minmax(
          {map.targets[path.targets[place - 1]].target.id - 1, map.targets[path.targets[place]].target.id - 1});
      ++score.links;
      std::vector<int> between;
      std::optional<int> at = outer;
      for (; at > inner; at = tree.crossings[*at].previous) between.push_back(*at);
      if (inner < 0 || at != inner) continue;
      ++score.right;
      recovered.insert(between.begin(), between.end());
    }
  }
  for (const int crossing : recovered) score.recovered_m += tree.crossings[crossing].length_m;
  for (const TrueCrossing& crossing : tree.crossings) score.length_m += crossing.length_m;
}

Score score_of(const TreeScene& pattern, Echoes echoes) {
  Score score;
  for (TreeScene scene = pattern; scene.seed <= 6; ++scene.seed) {
    const SimulatedTree tree = *simulate_tree(scene);
    add_score(score, tree, *map_tree({}, detected(tree, scene.seed, echoes)));
  }
  return score;
}

TEST(Linking, FollowsBranchingRootsThroughClutterAndMisses) {
  for (const SurveyPattern pattern : {SurveyPattern::rings, SurveyPattern::grid, SurveyPattern::parallel}) {
    const Score score = score_of({.pattern = pattern, .lines = pattern == SurveyPattern::rings ? 8 : 16}, Echoes::mute);
    EXPECT_GT(score.right / score.links, 0.9);
    EXPECT_GT(score.recovered_m / score.length_m, 0.8);
  }
}

TEST(Linking, LearnsHowFarTheEchoesTellRootsFromStones) {
  const TreeScene stony{.pattern = SurveyPattern::grid, .lines = 16, .clutter_per_m = 0.6};
  const Score mute = score_of(stony, Echoes::mute), telling = score_of(stony, Echoes::telling);
  EXPECT_LT(telling.links - telling.right, (mute.links - mute.right) / 2);
  EXPECT_GT(telling.recovered_m, mute.recovered_m);
  const Score misleading = score_of(stony, Echoes::misleading);
  EXPECT_GT(misleading.right / misleading.links, mute.right / mute.links - 0.05);
  EXPECT_GT(misleading.recovered_m, 0.9 * mute.recovered_m);
}

TEST(Linking, KeepsCrossingObjectsApartAndLeavesALoneTargetAlone) {
  std::vector<SurveyedLine> lines = empty_grid({}, 8);
  for (int line = 0; line < 8; ++line) {
    add_target(lines[line], 1.5 + 0.15 * line, 0.3);
    if (line != 5) add_target(lines[line], 2.55 - 0.15 * line, 0.33);
  }
  add_target(lines[3], 4.5, 0.6);
  const TreeMap map = *map_tree({}, lines);
  ASSERT_EQ(map.paths.size(), 2U);
  for (const MapPath& path : map.paths) {
    EXPECT_GE(path.targets.size(), 7U);
    for (const int target : path.targets)
      EXPECT_NEAR(*map.targets[target].target.depth_m.value, *depth_m(map, path), 1e-9);
  }
  EXPECT_EQ(std::ranges::count_if(map.targets, [](const MapTarget& target) { return !target.path; }), 1);
}

TEST(Linking, KeepsAFaintEchoOnlyWhereItContinuesAPath) {
  std::vector<SurveyedLine> lines = empty_grid({}, 6);
  for (SurveyedLine& line : lines) add_target(line, 1, 0.3);
  add_target(lines[2], 3, 0.5);
  add_target(lines[2], 4, 0.2);
  for (const int line : {2, 5}) {
    lines[line].result.faint = std::exchange(lines[line].result.findings.targets, {});
    for (Target& target : lines[line].result.faint) target.confidence = 0.25;
  }
  const TreeMap map = *map_tree({}, lines);
  EXPECT_EQ(map.targets.size(), 6U);
  EXPECT_EQ(map.paths.at(0).targets.size(), 6U);
}

TEST(Linking, JoinsNoRootsThroughTheTrunk) {
  std::vector<SurveyedLine> lines;
  for (int ring = 0; ring < 5; ++ring) {
    const Placement placement = nth_placement(RingPattern{}, ring);
    const double length_m = *planned_length_m(placement);
    lines.push_back(empty_line(ring, placement, length_m));
    add_target(lines.back(), 0.25 * length_m, 0.3);
    if (ring > 0) add_target(lines.back(), 0.75 * length_m, 0.3);
  }
  EXPECT_EQ(map_tree({}, lines)->paths.size(), 2U);
}

TEST(Linking, FollowsAnObjectThroughAGridWalkedBothWays) {
  std::vector<SurveyedLine> lines = empty_grid({.length_m = 3, .spacing_m = 0.5}, 7);
  for (int line = 0; line < 7; ++line) {
    lines.push_back(empty_line(10 + line, nth_placement(GridPattern{{3, 0}, 0, 3, 0.5}, line), 3));
    if (line < 6) add_target(lines[line], 0.2 + 0.5 * line, 0.3);
    if (line < 6) add_target(lines.back(), 2.8 - 0.5 * line, 0.3);
  }
  const TreeMap map = *map_tree({}, lines);
  ASSERT_EQ(map.paths.size(), 1U);
  EXPECT_EQ(map.paths[0].targets.size(), 12U);
}

std::vector<SurveyedLine> bars(const GridPattern& pattern, double lag_m, int late_line = -1) {
  std::vector<SurveyedLine> lines = empty_grid(pattern, 10);
  for (int line = 0; line < 10; ++line) {
    for (int bar = 1; bar <= 6; ++bar) {
      const double along_m = pattern.zigzag && line % 2 == 1 ? pattern.length_m - 0.3 * bar : 0.3 * bar;
      add_target(lines[line], along_m + lag_m - (line == late_line ? 0.08 : 0), 0.06).kind = Material::metal;
    }
  }
  return lines;
}

TEST(Registration, TakesOutZigzagLagAndAStartOffset) {
  for (const auto& lines : {bars({.length_m = 2.1, .spacing_m = 0.1, .zigzag = true}, 0.04),
                            bars({.length_m = 2.1, .spacing_m = 0.1}, 0, 4)}) {
    const TreeMap map = *map_tree({}, lines);
    for (const MapTarget& target : map.targets) EXPECT_NEAR(std::remainder(target.at.x_m, 0.3), 0, 0.015);
    ASSERT_EQ(map.paths.size(), 6U);
    for (const MapPath& path : map.paths) {
      EXPECT_EQ(path.targets.size(), 10U);
      EXPECT_EQ(path.kind, PathClass::reinforcement);
      EXPECT_THAT(path.reason, HasSubstr("0.30 m apart"));
    }
  }
}

/// Three straight objects that cross ten lines at 45 degrees, as a detector that took them for square would see them.
std::vector<SurveyedLine> oblique_pipes() {
  std::vector<SurveyedLine> lines = empty_grid({.length_m = 8}, 10);
  for (int line = 0; line < 10; ++line) {
    const double apparent = soil_m_per_ns * std::numbers::sqrt2;
    lines[line].result.findings.velocity_m_per_ns = apparent;
    for (const double start_m : {0.5, 2.5, 4.5}) {
      Target& target = add_target(lines[line], start_m + 0.25 * line, 0.5, 0.05 * std::numbers::sqrt2);
      target.velocity_m_per_ns = target.apparent_velocity_m_per_ns = apparent;
      *target.depth_m.value *= std::numbers::sqrt2;
    }
  }
  return lines;
}

TEST(Linking, CorrectsObliqueCrossingsWithoutShearingTheGrid) {
  const TreeMap map = *map_tree({}, oblique_pipes());
  for (const MapLine& line : map.lines) EXPECT_NEAR(line.offset_m, 0, 1e-9);
  for (const MapTarget& placed : map.targets) {
    EXPECT_NEAR(*placed.crossing_deg, 45, 1e-6);
    EXPECT_NEAR(*placed.target.velocity_m_per_ns, soil_m_per_ns, 1e-6);
    EXPECT_NEAR(*placed.target.depth_m.value, 0.5, 1e-6);
    EXPECT_NEAR(*placed.target.radius_m.value, 0.05, 1e-6);
  }
  EXPECT_EQ(map.paths.at(0).kind, PathClass::service);
}

TEST(Linking, ObeysEditsOfLinksAndClasses) {
  const std::vector<SurveyedLine> lines = oblique_pipes();
  const TreeMap before = *map_tree({}, lines);
  const std::vector<int>&first = before.paths[0].targets, &second = before.paths[1].targets;
  const TreeMap parted = *map_tree({.link_edits = {{ref_to(before, first[4]), ref_to(before, first[5]), false}},
                                    .class_edits = {{ref_to(before, first[0]), PathClass::reinforcement}}},
                                   lines);
  EXPECT_EQ(parted.paths.size(), 4U);
  EXPECT_NE(parted.targets[first[0]].path, parted.targets[first[9]].path);
  EXPECT_EQ(parted.paths[*parted.targets[first[1]].path].kind, PathClass::reinforcement);

  const TreeMap joined = *map_tree({.link_edits = {{ref_to(before, first[9]), ref_to(before, second[9])}}}, lines);
  EXPECT_EQ(joined.targets[first[0]].path, joined.targets[second[0]].path);
}

}  // namespace
}  // namespace rootecho::survey
