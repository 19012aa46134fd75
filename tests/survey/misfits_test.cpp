#include <gmock/gmock.h>

#include "made_up_lines.hpp"
#include "project/plan.hpp"
#include "radargram/random.hpp"

namespace rootecho::survey {
namespace {

using namespace rootecho::testing;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr std::array bearings_deg{20.0, 65.0, 100.0, 170.0, 215.0, 280.0, 310.0};
constexpr RingPattern pattern{.clockwise = true};

/// A ring over straight roots, walked for a share of its turn with a wheel that gives `wheel` for a metre.
SurveyedLine walked(int ring, double share = 1, double wheel = 1, bool backwards = false) {
  const Placement placement = nth_placement(pattern, ring);
  const double turn_m = *planned_length_m(placement) * wheel;
  SurveyedLine line = empty_line(ring, placement, share * turn_m);
  for (const double bearing_deg : bearings_deg) {
    const double turned = backwards ? 1 - bearing_deg / full_turn_deg : bearing_deg / full_turn_deg;
    if (turned < share) add_target(line, turned * turn_m, 0.2 + bearing_deg / 1000);
  }
  return line;
}

std::vector<SurveyedLine> rings(int count, double wheel = 1) {
  std::vector<SurveyedLine> lines;
  lines.reserve(count);
  for (int ring = 0; ring < count; ++ring) lines.push_back(walked(ring, 1, wheel));
  return lines;
}

std::vector<int> lines_to_reverse(const TreeMap& map) {
  std::vector<int> lines;
  for (const MapWarning& warning : map.warnings) {
    if (warning.remedy_label == "Reverse it") lines.push_back(warning.line);
  }
  return lines;
}

void take_remedies(std::vector<SurveyedLine>& lines) {
  const TreeMap map = *map_tree({}, lines);
  for (const MapWarning& warning : map.warnings) lines[warning.line].placements[warning.part] = warning.remedy.value();
}

void expect_true_bearings(const TreeMap& map) {
  for (const MapTarget& placed : map.targets) {
    EXPECT_NEAR(bearing_deg(placed.at), 1000 * (*placed.target.depth_m.value - 0.2), 1);
  }
}

TEST(Misfits, NamesOnlyTheRingsThatWereWalkedBackwards) {
  for (const std::vector<int>& backward : std::vector<std::vector<int>>{{}, {0}, {2}, {5}, {1, 3, 5}}) {
    std::vector<SurveyedLine> lines = rings(6);
    for (const int ring : backward) lines[ring] = walked(ring, 1, 1, true);
    EXPECT_EQ(lines_to_reverse(*map_tree({}, lines)), backward);
    take_remedies(lines);
    const TreeMap mended = *map_tree({}, lines);
    EXPECT_THAT(mended.warnings, IsEmpty());
    expect_true_bearings(mended);
  }
}

TEST(Misfits, SeesNothingBackwardsInClutter) {
  Random random(1);
  std::vector<SurveyedLine> lines = rings(8);
  for (SurveyedLine& line : lines) {
    line.result.findings.targets.clear();
    const double length_m = *planned_length_m(line.placements[0]);
    for (int stone = 0; stone < 2 * length_m; ++stone)
      add_target(line, random.uniform(0, length_m), random.uniform(0.1, 0.6));
  }
  EXPECT_THAT(map_tree({}, lines)->warnings, IsEmpty());
}

TEST(Misfits, DoesNotStretchARingThatWasCutShort) {
  for (const double share : {0.84, 0.6, 0.04}) {
    std::vector<SurveyedLine> lines = rings(5, 1.04);
    lines[2] = walked(2, share, 1.04);
    const TreeMap map = *map_tree({}, lines);
    ASSERT_EQ(map.warnings.size(), 1U);
    EXPECT_THAT(map.warnings[0].words, HasSubstr("cut short, so it is not stretched"));
    EXPECT_FALSE(map.lines[2].closed);
    expect_true_bearings(map);
    take_remedies(lines);
    EXPECT_THAT(map_tree({}, lines)->warnings, IsEmpty());
  }
}

TEST(Misfits, NoticesARingThatIsBothShortAndBackwards) {
  std::vector<SurveyedLine> lines = rings(5);
  lines[2] = walked(2, 0.7, 1, true);
  EXPECT_THAT(lines_to_reverse(*map_tree({}, lines)), ElementsAre(2));
  take_remedies(lines);
  expect_true_bearings(*map_tree({}, lines));
}

TEST(Misfits, StretchesRingsWhoseWheelIsOff) {
  std::vector<SurveyedLine> one_slipped = rings(5);
  one_slipped[2] = walked(2, 1, 0.7);
  for (const auto& lines : {one_slipped, rings(5, 0.7)}) {
    const TreeMap map = *map_tree({}, lines);
    EXPECT_THAT(map.warnings.at(0).words, HasSubstr("(-30%). It is stretched"));
    expect_true_bearings(map);
  }
}

}  // namespace
}  // namespace rootecho::survey
