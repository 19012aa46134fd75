#include <gmock/gmock.h>

#include "fit/digs.hpp"
#include "fit/velocity_trend.hpp"
#include "fit/waveform/refinement.hpp"
#include "radargram/random.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/section.hpp"

namespace rootecho::fit {
namespace {

const Scene one_root{.soil = {.permittivity = 6},
                     .targets = {{Substance::root, 0.6, 0.22, 0.03, 20}},
                     .line = {.length_m = 1.2, .trace_spacing_m = 0.03, .time_window_ns = 10, .samples = 128},
                     .instrument = {.phase_deg = 70, .ringing = 0.3, .gain_db = 12}};

Target refined(const Radargram& line, double guessed_ns) {
  const Findings findings{.velocity_m_per_ns = 1.04 * velocity_from_permittivity(6),
                          .velocity_source = VelocitySource::hyperbolas,
                          .antenna_separation_m = one_root.antenna.separation_m,
                          .frequency_mhz = 1000};
  const Target guess{.position_m = 0.61, .apex_time_ns = guessed_ns, .confidence = 1};
  Radargram raw = line;
  raw.antenna = {1000, one_root.antenna.separation_m};
  return refine({raw, 0.3, findings, {&guess, 1}}, [](double) {}).targets.front();
}

TEST(Waveform, FindsTheTopFromTheFarSidesEchoThroughAnUnknownPulseAndGain) {
  const double top_ns = simulate::truth_of(one_root).front().apex_time_ns;
  const Target target = refined(simulate::fast_radargram(one_root), top_ns + 4 * 0.03 / velocity_from_permittivity(20));
  EXPECT_NEAR(*target.position_m, 0.6, 0.002);
  EXPECT_NEAR(*target.depth_m.value, 0.22, 0.005);
  EXPECT_NEAR(target.radius_m.value.value_or(0), 0.03, 0.003);
  EXPECT_LT(target.radius_m.low, 0.03);
  EXPECT_GT(target.radius_m.high, 0.03);
}

TEST(Waveform, NoiseGetsNoRadius) {
  Radargram line = simulate::fast_field(one_root, {.targets = false});
  Random random(1);
  for (float& value : line.values) value += static_cast<float>(random.normal());
  const Target target = refined(line, 4);
  EXPECT_EQ(target.radius_m.high, std::nullopt);
  EXPECT_THAT(target.radius_m.reason, ::testing::HasSubstr("explains only"));
  EXPECT_LT(target.depth_m.low, target.depth_m.value);
}

TEST(VelocityTrend, IsFoundOnlyWhereTheVotesDemandIt) {
  const std::vector<double> times_ns{2, 4, 6, 8, 10};
  const auto votes_of = [](const std::vector<double>& velocities) {
    std::vector<VelocityVote> votes;
    for (const double velocity : velocities) votes.push_back({{velocity, 0.01}});
    return votes;
  };
  const auto wetter_below = velocity_trend(votes_of({0.120, 0.116, 0.111, 0.108, 0.104}), times_ns);
  ASSERT_TRUE(wetter_below);
  EXPECT_NEAR(wetter_below->at(8), 0.108, 0.001);
  EXPECT_EQ(wetter_below->at(30), wetter_below->at(10));
  EXPECT_FALSE(velocity_trend(votes_of({0.110, 0.111, 0.109, 0.110, 0.111}), times_ns));
  EXPECT_FALSE(velocity_trend(votes_of({0.110, 0.110, 0.110, 0.110, 0.150}), times_ns)) << "one oblique crossing";
}

Findings three_targets() {
  return {.targets = {{.id = 1, .depth_m = {0.2}}, {.id = 2, .depth_m = {0.4}}, {.id = 3, .depth_m = {0.5, 0.4, 0.6}}},
          .velocity_m_per_ns = 0.1};
}

TEST(Digs, RecalibrateTheLineAndAreEachPredictedFromTheOthers) {
  Findings findings = three_targets();
  const std::vector<TargetEdit> edits{{.dug_depth_m = 0.2}, {.dug_depth_m = 0.484}};
  const auto checks = calibrate(findings, edits, std::vector{0, 1, no_edit});
  EXPECT_NEAR(*findings.velocity_m_per_ns, 0.11, 1e-9);
  EXPECT_NEAR(*findings.targets[2].depth_m.high, 0.66, 1e-9);
  ASSERT_EQ(checks.size(), 2U);
  EXPECT_NEAR(checks[0].predicted_m, 0.242, 1e-9);
  EXPECT_NEAR(checks[1].predicted_m, 0.4, 1e-9);
}

TEST(Digs, ADepthInTheWrongUnitIsNotUsed) {
  Findings findings = three_targets();
  const std::vector<TargetEdit> edits{{.dug_depth_m = 20}};
  calibrate(findings, edits, std::vector{0, no_edit, no_edit});
  EXPECT_EQ(findings.velocity_m_per_ns, 0.1);
  EXPECT_EQ(findings.warnings.size(), 1U);
}

}  // namespace
}  // namespace rootecho::fit
