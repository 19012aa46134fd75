#include "fit/hyperbola.hpp"

#include <cmath>

#include <gmock/gmock.h>

#include "fit/shared_velocity.hpp"
#include "fit/solver.hpp"
#include "radargram/random.hpp"
#include "radargram/units.hpp"

namespace rootecho::fit {
namespace {

Hyperbola random_curve(Random& random) {
  return {random.uniform(-3, 3), random.uniform(4, 20), random.uniform(0.01, 0.2), random.uniform(0.06, 0.18),
          random.uniform(0, 0.15)};
}

std::vector<Pick> picks_on(const Hyperbola& curve) {
  std::vector<Pick> picks;
  for (int step = -30; step <= 30; ++step) {
    const double along_m = curve.position_m + step * curve.centre_depth_m() / 20;
    picks.push_back({along_m, curve.time_ns(along_m)});
  }
  return picks;
}

Hyperbola roughly(const Hyperbola& curve) {
  return {curve.position_m + 0.02, curve.apex_ns * 1.03, 0, curve.velocity_m_per_ns * 1.15, curve.separation_m};
}

TEST(Hyperbola, FollowsTheRaysFromEachAntenna) {
  // A centre 0.4 m down is 0.5 m from antennas 0.6 m apart, and the radius is 0.1 m.
  const Hyperbola curve{.position_m = 1, .apex_ns = 8, .radius_m = 0.1, .velocity_m_per_ns = 0.1, .separation_m = 0.6};
  EXPECT_NEAR(curve.depth_m(), 0.3, 1e-12);
  EXPECT_NEAR(curve.time_ns(1.3), (0.4 + std::hypot(0.6, 0.4) - 0.2) / 0.1, 1e-12);
}

TEST(Hyperbola, KeepsItsShapeWhenMovedAndInvertsItsMoveout) {
  Random random(1);
  for (int trial = 0; trial < 50; ++trial) {
    const Hyperbola curve = random_curve(random);
    const double offset_m = random.uniform(0.01, 1);
    EXPECT_NEAR(curve.offset_m(curve.moveout_ns(offset_m)), offset_m, 1e-8);
    EXPECT_NEAR(curve.moved_to(curve.apex_ns + 2).moveout_ns(offset_m), curve.moveout_ns(offset_m), 1e-9);
  }
}

TEST(Hyperbola, DerivativesMatchFiniteDifferences) {
  Random random(2);
  constexpr double step = 1e-7;
  for (int trial = 0; trial < 50; ++trial) {
    const Hyperbola curve = random_curve(random);
    const double along_m = curve.position_m + random.uniform(-1, 1);
    std::array nudged{curve, curve, curve, curve};
    nudged[0].position_m += step;
    nudged[1].apex_ns += step;
    nudged[2].radius_m += step;
    nudged[3].velocity_m_per_ns *= std::exp(step);
    for (std::size_t unknown = 0; unknown < nudged.size(); ++unknown) {
      EXPECT_NEAR(curve.derivatives(along_m)[unknown],
                  (nudged[unknown].time_ns(along_m) - curve.time_ns(along_m)) / step, 1e-3);
    }
  }
}

TEST(Solver, RecoversACurveThoughAFifthOfThePicksAreWild) {
  Random random(3);
  for (int trial = 0; trial < 20; ++trial) {
    const Hyperbola truth = random_curve(random);
    std::vector<Pick> picks = picks_on(truth);
    for (Pick& pick : picks) pick.time_ns += random.chance(0.2) ? random.uniform(1, 3) : 0;
    const Hyperbola fitted = fit_hyperbola(picks, roughly(truth), {.pick_error_ns = 0.01, .iterations = 100}).curve;
    EXPECT_NEAR(fitted.position_m, truth.position_m, 0.001);
    EXPECT_NEAR(fitted.depth_m() / truth.depth_m(), 1, 0.01);
    EXPECT_NEAR(fitted.radius_m, truth.radius_m, 0.015);
  }
}

TEST(Solver, GivesNoNegativeRadiusAndNoVelocityAboveLight) {
  const Hyperbola far_side{0, 8, -0.1, 0.1}, too_flat{0, 8, 0, 0.6};
  EXPECT_EQ(fit_hyperbola(picks_on(far_side), roughly(far_side), {}).curve.radius_m, 0);
  const FitOptions thin{.radius_m = {0, 0.001}};
  EXPECT_THAT(fit_hyperbola(picks_on(too_flat), {0, 8, 0, 0.1}, thin).curve.velocity_m_per_ns,
              testing::AllOf(testing::Gt(0.29), testing::Lt(light_m_per_ns)));
}

TEST(Solver, LeavesItToThePriorsWithoutPicks) {
  const FitSummary fitted =
      fit_hyperbola({}, {1, 5, 0, 0.1}, {.velocity_m_per_ns = {0.12, 0.1}, .radius_m = {0.02, 0.01}});
  EXPECT_EQ(fitted.curve.position_m, 1);
  EXPECT_NEAR(fitted.curve.velocity_m_per_ns, 0.12, 1e-4);
  EXPECT_NEAR(fitted.radius_error_m, 0.01, 1e-6);
}

TEST(SharedVelocity, IsNotSwayedByObliqueCrossings) {
  const std::vector<VelocityVote> votes{
      {{0.099, 0.01}}, {{0.101, 0.01}}, {{0.1, 0.01}}, {{0.13, 0.01}}, {{0.16, 0.01}}};
  EXPECT_NEAR(shared_velocity(votes).value_or(Prior{}).value, 0.1, 0.002);
  EXPECT_FALSE(shared_velocity({}));
}

}  // namespace
}  // namespace rootecho::fit
