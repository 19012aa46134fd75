#include "cassava/trial.hpp"

#include <gmock/gmock.h>

#include "cassava/descriptors.hpp"
#include "cassava/estimate.hpp"
#include "cassava/ranking.hpp"
#include "cassava/recalibration.hpp"
#include "radargram/random.hpp"

namespace rootecho::cassava {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

/// Five plants a scan, whose volume in millilitres depends on the estimate and on the first of three scores.
std::vector<HarvestedPlant> made_up_harvest(int count, double effect, Random& random) {
  std::vector<HarvestedPlant> plants(count);
  for (int index = 0; index < count; ++index) {
    HarvestedPlant& plant = plants[index];
    plant = {static_cast<std::uint64_t>(index / 5), random.uniform(3, 5),
             Eigen::Vector3d(random.uniform(-2, 2), random.normal(), random.normal())};
    plant.volume = 1000 * (plant.estimate + effect * plant.scores[0] + random.normal(0, 0.3));
  }
  return plants;
}

TEST(Recalibration, LearnsTheUnitAndALocalEffectWithRangesThatHold) {
  Random random(1);
  const Recalibration fitted = recalibrate(made_up_harvest(400, 0.6, random), trained().radar).value();
  EXPECT_GT(fitted.check.error_before, 3500);
  EXPECT_NEAR(fitted.check.error_after, 330, 40);
  EXPECT_NEAR(fitted.check.error_of_mean, 950, 100);

  const auto held = std::ranges::count_if(made_up_harvest(1000, 0.6, random), [&](const HarvestedPlant& plant) {
    const Volume volume = fitted.volume(plant.estimate, plant.scores);
    return volume.low <= plant.volume && plant.volume <= volume.high;
  });
  EXPECT_NEAR(held, 900, 40);
}

TEST(Recalibration, GainsNothingFromRecognisingAScan) {
  Random random(2);
  std::vector<HarvestedPlant> harvest;
  for (std::uint64_t scan = 0; scan < 20; ++scan) {
    const Eigen::VectorXd scores = Eigen::VectorXd::NullaryExpr(60, [&] { return 3 * random.normal(); });
    harvest.insert(harvest.end(), 7, {scan, 2, scores, random.uniform(0, 4)});
  }
  const RecalibrationCheck check = recalibrate(harvest, trained().radar).value().check;
  EXPECT_GT(check.error_after, 0.9 * check.error_of_mean);
}

TEST(Recalibration, SaysHowMuchHarvestItNeeds) {
  Random random(3);
  EXPECT_THAT(recalibrate(made_up_harvest(10, 0, random), {}).error().cause, HasSubstr("there are 10 from 2"));
}

TEST(Ranking, RangesNarrowWithScansAndLeaveCloseRanksOpen) {
  const std::vector<RankedPlant> plants{{"one scan", 1, 2.0},  {"one scan", 1, 2.2}, {"Two scans", 2, 2.4},
                                        {"two scans", 3, 2.6}, {"large", 4, 9},      {"", 5, 20}};
  const auto ranking = rank_genotypes(plants, {.genotype = 0, .scan = 0.5, .plant = 1});
  ASSERT_EQ(ranking.size(), 3);
  EXPECT_EQ(std::tuple(ranking[0].genotype, ranking[0].worst_rank), std::tuple("large", 1));
  EXPECT_EQ(std::tuple(ranking[1].scans, ranking[1].best_rank, ranking[1].worst_rank), std::tuple(2, 2, 3));
  EXPECT_NEAR(ranking[1].volume.high, 2.5 + 1.645 * std::sqrt(0.75), 1e-9);
  EXPECT_NEAR(ranking[2].volume.high, 2.1 + 1.645, 1e-9);
}

/// Plant k has volume k, and 10 k from the radar alone.
MeasuredScan made_up_scan(const std::string& name) {
  MeasuredScan scan{.name = name};
  for (int number = 1; number <= plants_per_scan; ++number) {
    scan.plants.push_back({number,
                           {PlantView{}, PlantView{}},
                           "A",
                           "",
                           std::vector<float>(descriptor_names().size()),
                           1.0 * number,
                           10.0 * number});
  }
  return scan;
}

TEST(Trial, GivesEachRowItsPlantAndRanksFromTheRadarAlone) {
  const CassavaTrial trial{.scans = {{.name = "a", .gaps = {5}}, {.name = "broken"}},
                           .plants = {{"left", "a", Side::left, 2},
                                      {"right", "a", Side::right, 6},
                                      {"other", "a", Side::left, 4},
                                      {"gap", "a", Side::left, 5},
                                      {"unread", "broken"},
                                      {"absent", "nowhere"}},
                           .harvest = {{.scan = "a", .number = 2, .volume = 1},
                                       {.scan = "a", .side = Side::right, .number = 6, .volume = 2}}};
  const TrialReport report = report_trial({trial, {made_up_scan("a")}});
  ASSERT_EQ(report.plants.size(), 6);
  EXPECT_EQ(report.plants[0].volume->value, 2);
  EXPECT_EQ(report.plants[1].volume->value, 2);
  EXPECT_LT(report.plants[1].volume->low, 1.5);
  EXPECT_EQ(report.plants[1].harvested, 1.5);
  for (const PlantEstimate& plant : std::span(report.plants).last(3)) EXPECT_TRUE(!plant.volume && !plant.note.empty());
  EXPECT_EQ(std::tuple(report.ranking.at(0).plants, report.ranking[0].volume.value), std::tuple(2, 30.0));
  EXPECT_THAT(report.harvest_warnings, Contains(HasSubstr("disagree")));
}

TEST(Trial, WithoutATableReportsEveryPlaceAndNoticesCopies) {
  const TrialReport report =
      report_trial({{.scans = {{.name = "a"}, {.name = "b"}}}, {made_up_scan("a"), made_up_scan("b")}});
  EXPECT_EQ(report.plants.size(), 14);
  EXPECT_EQ(report.plants.back().id, "b_L7");
  EXPECT_EQ(report.ranking.at(0).plants, 7);
  EXPECT_THAT(report.ranking_warnings, Contains(HasSubstr("same pictures")));
}

TEST(TrainedModel, MatchesTheDescriptors) {
  EXPECT_EQ(trained().input_means.size(), 2 * descriptor_names().size());
  EXPECT_EQ(trained().labelled_weights.weights.size(),
            trained().input_means.size() + label_indicators({}, trained().vocabulary).size());
}

}  // namespace
}  // namespace rootecho::cassava
