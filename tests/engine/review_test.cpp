#include <gmock/gmock.h>

#include "project/requests/targets.hpp"
#include "support/data_paths.hpp"
#include "support/test_engine.hpp"

namespace rootecho {
namespace {

using ::testing::ElementsAre;

TEST(Review, EditsOutliveAChangeOfMethodAndRecipe) {
  testing::TestEngine engine;
  FindTargets request{
      .line = {.files = {testing::disk_file(testing::source_path("tests/data/simulated/three-depths.DZT"))}},
      .detection = {.refine = false}};
  request.line.settings.antenna_separation_m = 0.005;
  request.detection.min_confidence = 0.8;
  const auto found = engine.answer(request).value().findings.targets;
  ASSERT_EQ(found.size(), 3U);
  const GridPoint moved_to{found[2].apex.trace + 2, found[2].apex.sample + 4};
  request.edits = {{.anchor = found[0].apex, .review = Review::rejected},
                   {.anchor = found[1].apex, .review = Review::accepted, .note = "by the fence"},
                   {.anchor = found[2].apex, .review = Review::moved, .curve = PlacedCurve{moved_to}}};

  request.detection.method = Method::rht;
  request.line.recipe = "timezero,dewow,background";
  const auto reply = engine.answer(request).value();
  ASSERT_THAT(reply.edit_of_target, ElementsAre(0, 1, 2));
  EXPECT_EQ(reply.findings.targets[0].review, Review::rejected);
  EXPECT_EQ(reply.findings.targets[1].note, "by the fence");
  EXPECT_NEAR(reply.findings.targets[2].apex.sample, moved_to.sample, 1e-6);
}

TEST(Review, WhatAPersonVouchedForStaysAtAnyThreshold) {
  testing::TestEngine engine;
  const FindTargets request{
      .line = {.files = {testing::disk_file(testing::source_path("tests/data/simulated/mixed-empty.DZT"))}},
      .detection = {.min_confidence = 1, .refine = false},
      .edits = {{.anchor = {40, 200}, .review = Review::accepted}, {.anchor = {80, 200}, .review = Review::rejected}}};
  const auto reply = engine.answer(request).value();
  EXPECT_THAT(reply.edit_of_target, ElementsAre(0));
}

TEST(Review, AnEditGoesToTheNearestTargetOnly) {
  const auto at = [](double trace) { return Target{.apex = {trace, 100}, .box = {trace - 30, 95, trace + 30, 160}}; };
  const std::vector<TargetEdit> edits{{.anchor = {54, 103}}, {.anchor = {200, 160}}};
  EXPECT_THAT(match_edits({.targets = {at(48), at(56), at(200)}}, edits, 20), ElementsAre(no_edit, 0, no_edit));
}

}  // namespace
}  // namespace rootecho
