#include "detect/scoring.hpp"

#include <gmock/gmock.h>

namespace rootecho::detect {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

Target reported(double position_m, double depth_m, double confidence = 0.9) {
  return {.position_m = position_m, .depth_m = {depth_m}, .confidence = confidence};
}

ScoredLine line_of(std::vector<Target> targets, std::vector<TrueTarget> truth, double frequency_mhz = 900) {
  return {"line.dzt", 10, {.targets = std::move(targets), .frequency_mhz = frequency_mhz}, std::move(truth)};
}

TEST(Scoring, PairsNearestFirstAndCountsASecondEchoAsFalse) {
  const ScoredLine line = line_of({reported(1, 0.42), reported(1.01, 0.31), reported(2, 0.5)}, {{1, 0.3}, {2, 0.3}});
  EXPECT_THAT(matches(line, 0.5), ElementsAre(-1, 0, -1));
  const Evaluation evaluation = evaluate({&line, 1}, 0.5);
  EXPECT_EQ(evaluation.total.recognition, 0.5);
  EXPECT_DOUBLE_EQ(evaluation.total.false_alarms_per_m, 0.2);
  EXPECT_NEAR(evaluation.depth.mean.value_or(0), (1 / 30.0 + 1) / 2, 1e-9);
  EXPECT_EQ(evaluation.lines[0].outcomes.size(), 4);
}

TEST(Scoring, ToleranceFollowsTheAntennaUnlessGiven) {
  EXPECT_THAT(matches(line_of({reported(1.15, 0.3)}, {{1, 0.3}}, 450), 0), ElementsAre(0));
  EXPECT_THAT(matches(line_of({reported(1.15, 0.3)}, {{1, 0.3}}, 1050), 0), ElementsAre(-1));
  ScoredLine positions_only = line_of({reported(1.04, 5)}, {{1}}, 2200);
  EXPECT_THAT(matches(positions_only, 0), ElementsAre(0));
  positions_only.tolerance_m = 0.02;
  EXPECT_THAT(matches(positions_only, 0), ElementsAre(-1));
}

TEST(Scoring, ScoresTheRadiusOfThickRootsAndTheRangeOfAll) {
  std::vector targets{reported(1, 0.3), reported(2, 0.3), reported(3, 0.3)};
  targets[0].radius_m = {0.022, 0.021, 0.03};
  targets[1].radius_m = {.high = 0.01};
  targets[2].radius_m = {0.1, 0.04, 0.2};
  const ScoredLine line = line_of(targets, {{1, 0.3, 0.02}, {2, 0.3, 0.005}, {3, 0.3, 0.05, false}});
  const LengthErrors radius = evaluate({&line, 1}, 0.5).radius;
  EXPECT_EQ(radius.count, 1);
  EXPECT_NEAR(radius.mean.value_or(0), 0.1, 1e-9);
  EXPECT_NEAR(radius.coverage.value_or(0), 2 / 3.0, 1e-9);
}

TEST(Scoring, TheRocCurveTradesRecognitionForFalseAlarms) {
  const ScoredLine line =
      line_of({reported(1, 0.3), reported(2, 0.3, 0.3), reported(5, 0.3, 0.12)}, {{1, 0.3}, {2, 0.3}});
  const Evaluation evaluation = evaluate({&line, 1}, 0.5);
  const auto counts = [&](int step) {
    return std::pair(evaluation.roc[step].found, evaluation.roc[step].false_alarms);
  };
  EXPECT_THAT((std::array{counts(0), counts(4), counts(10), counts(19)}),
              ElementsAre(std::pair(2, 1), std::pair(2, 0), std::pair(1, 0), std::pair(0, 0)));
  EXPECT_EQ(evaluation.calibration.front().candidates, 1);
  EXPECT_EQ(evaluation.calibration.front().real, 0);
  EXPECT_EQ(evaluation.calibration.back().real, 1);
}

TEST(TruthTable, NamesFilesByTheEndsOfTheirPaths) {
  const Table table{"truth.csv", {"file", "position_m"}, {{"north/1.DZT", "1"}, {"south\\1.dzt", "2"}, {"1.DZT", "3"}}};
  const auto truth = read_truth(table, std::vector<std::string>{"site/south/1.DZT", "east/1.DZT", "north/11.DZT"});
  ASSERT_TRUE(truth);
  EXPECT_EQ((*truth)[0].at(0).position_m, 2);
  EXPECT_EQ((*truth)[1].at(0).position_m, 3);
  EXPECT_TRUE((*truth)[2].empty());
}

TEST(TruthTable, RefusesWhatItWouldHaveToGuess) {
  const auto error_of = [](std::vector<std::vector<std::string>> rows) {
    const Table table{"truth.csv", {"file", "position_m", "depth_m"}, std::move(rows)};
    return read_truth(table, std::vector<std::string>{"1.DZT"}).error_or(Error{}).message();
  };
  EXPECT_THAT(error_of({{"north/1.DZT", "1", ""}, {"south/1.DZT", "2", ""}}), HasSubstr("several"));
  EXPECT_THAT(error_of({{"1.DZT", "1", "-0.3"}}), HasSubstr("above 0"));
  EXPECT_THAT(error_of({{"1.DZT", "near the oak", ""}}), HasSubstr("position_m"));
}

}  // namespace
}  // namespace rootecho::detect
