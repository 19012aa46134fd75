#include "project/requests/simulation.hpp"

#include <gmock/gmock.h>

#include "radargram/statistics.hpp"
#include "support/test_engine.hpp"

namespace rootecho {
namespace {

const Scene scene{.soil = {.layers = {{.depth_m = 0.24}}},
                  .targets = {{.position_m = 0.1, .depth_m = 0.08}},
                  .line = {.length_m = 0.2, .trace_spacing_m = 0.1, .time_window_ns = 6, .samples = 64},
                  .instrument = {.phase_deg = 90, .gain_db = 10}};

TEST(Simulation, SolvedTracesGetTheSameInstrumentAndTruthAsTheFastModel) {
  testing::TestEngine engine;
  const auto fast = engine.answer(SimulateLine{scene}).value();
  const auto solved =
      engine.answer(SimulateLine{scene, engine.answer(SolveTraces{scene, 0, 3, 0.005}).value()}).value();
  EXPECT_GT(correlation(fast.radargram.values, solved.radargram.values), 0.98);
  ASSERT_EQ(solved.truth.size(), 1U);
  EXPECT_DOUBLE_EQ(solved.truth[0].apex.trace, 1);
  EXPECT_THAT(solved.layer_depths_m, ::testing::ElementsAre(::testing::Each(0.24)));
  EXPECT_FALSE(engine.answer(SimulateLine{scene, {1, 2, 3}}));
}

TEST(Simulation, EveryRequestChecksItsScene) {
  testing::TestEngine engine;
  const Scene bad{.soil = {.permittivity = NAN}};
  const auto names_the_field = ::testing::HasSubstr("soil.permittivity");
  EXPECT_THAT(engine.answer(SimulateLine{bad}).error().cause, names_the_field);
  EXPECT_THAT(engine.answer(SolveTraces{bad, 0, 1}).error().cause, names_the_field);
  EXPECT_THAT(engine.answer(FilmWaves{bad}).error().cause, names_the_field);
  EXPECT_THAT(engine.answer(WriteSimulation{bad}).error().cause, names_the_field);
  EXPECT_EQ(engine.answer(FilmWaves{scene, 0.1, 5}).value().times_ns.size(), 5U);
}

}  // namespace
}  // namespace rootecho
