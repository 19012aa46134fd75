#include <gmock/gmock.h>

#include "fit/digs.hpp"
#include "fit/velocity_trend.hpp"
#include "fit/waveform/refinement.hpp"
#include "radargram/random.hpp"
#include "simulate/fast_echo.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/instrument.hpp"
#include "simulate/section.hpp"

namespace rootecho::fit {
namespace {

const Scene one_root{.soil = {.permittivity = 6},
                     .targets = {{Substance::root, 0.6, 0.22, 0.03, 20}},
                     .line = {.length_m = 1.2, .trace_spacing_m = 0.03, .time_window_ns = 10, .samples = 128},
                     .instrument = {.phase_deg = 70, .ringing = 0.3, .gain_db = 12}};

Target refined(const Radargram& line, const Target& guess) {
  const Findings findings{.velocity_m_per_ns = 1.04 * velocity_from_permittivity(6),
                          .velocity_source = VelocitySource::hyperbolas,
                          .antenna_separation_m = one_root.antenna.separation_m,
                          .frequency_mhz = 1000};
  Radargram raw = line;
  raw.antenna = {1000, one_root.antenna.separation_m};
  return refine({raw, 0.3, findings, {&guess, 1}}, [](double) {}).targets.front();
}

Target refined(const Radargram& line, double guessed_ns) {
  return refined(line, {.position_m = 0.61, .apex_time_ns = guessed_ns, .confidence = 1});
}

double top_ns_of(const Scene& scene) { return simulate::truth_of(scene).front().apex_time_ns; }

/// As from a shielded dipole: the echoes are averaged over its width, and their phase is not the direct wave's.
Radargram through_a_real_antenna(Scene scene) {
  scene.instrument = {};
  Radargram line = simulate::fast_field(scene, {.targets = false}), echoes = simulate::fast_field(scene);
  std::ranges::transform(echoes.values, line.values, echoes.values.begin(), std::minus{});
  scene.instrument.phase_deg = 110;
  simulate::apply_instrument(scene, echoes);
  for (int column = 1; column + 1 < line.traces; ++column) {
    for (int row = 0; row < line.samples; ++row) {
      line.at(column, row) +=
          (echoes.at(column - 1, row) + 2 * echoes.at(column, row) + echoes.at(column + 1, row)) / 4;
    }
  }
  return line;
}

void expect_within(const Estimate& estimate, double truth, double tolerance) {
  EXPECT_NEAR(estimate.value.value_or(0), truth, tolerance * truth) << estimate.reason;
  EXPECT_LT(estimate.low, truth);
  EXPECT_GT(estimate.high, truth);
}

TEST(Waveform, FindsTheTopFromTheFarSidesEchoThroughAnUnknownPulseAndGain) {
  const double top_ns = top_ns_of(one_root);
  const Target target = refined(simulate::fast_radargram(one_root), top_ns + 4 * 0.03 / velocity_from_permittivity(20));
  EXPECT_NEAR(*target.position_m, 0.6, 0.002);
  EXPECT_NEAR(*target.depth_m.value, 0.22, 0.005);
  expect_within(target.radius_m, 0.03, 0.1);
}

TEST(Waveform, ARealAntennaSizesARootByItsTwoEchoesAndGivesABarNoSize) {
  const Target root = refined(through_a_real_antenna(one_root), top_ns_of(one_root));
  expect_within(root.depth_m, 0.22, 0.05);
  expect_within(root.radius_m, 0.03, 0.2);

  Scene scene = one_root;
  scene.targets = {{Substance::metal, 0.6, 0.15, 0.008}};
  const Target guess{.position_m = 0.61, .apex_time_ns = top_ns_of(scene), .confidence = 1, .kind = Material::metal};
  const Target bar = refined(through_a_real_antenna(scene), guess);
  expect_within(bar.depth_m, 0.15, 0.05);
  EXPECT_EQ(bar.radius_m.high, std::nullopt);
  EXPECT_THAT(bar.radius_m.reason, ::testing::HasSubstr("one pulse"));
}

TEST(Waveform, AShortLineWhoseBackgroundHoldsTheEchoStillGivesTheDepth) {
  Scene scene = one_root;
  scene.line = {.length_m = 0.2, .trace_spacing_m = 0.01, .time_window_ns = 6, .samples = 96};
  scene.instrument = {};
  scene.targets = {{Substance::metal, 0.1, 0.13, 0.016}};
  const Target guess{.position_m = 0.1, .apex_time_ns = top_ns_of(scene), .confidence = 1};
  expect_within(refined(simulate::fast_radargram(scene), guess).depth_m, 0.13, 0.04);
}

TEST(Waveform, AnObliqueRootIsNotTakenForAThickOne) {
  Scene scene = one_root;
  scene.targets.front().crossing_deg = 45;
  const Target guess{.position_m = 0.6,
                     .apparent_velocity_m_per_ns = 1.38 * velocity_from_permittivity(6),
                     .apex_time_ns = top_ns_of(scene),
                     .confidence = 1};
  const Target target = refined(simulate::fast_radargram(scene), guess);
  expect_within(target.depth_m, 0.22, 0.06);
  expect_within(target.radius_m, 0.03, 0.15);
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

TEST(VelocityTrend, IsTakenAsFarAsTheVotesDemandIt) {
  const auto trend_of = [](const std::vector<double>& velocities, double deviation) {
    std::vector<VelocityVote> votes;
    for (const double velocity : velocities) votes.push_back({{velocity, deviation}});
    return velocity_trend(votes, std::vector<double>{2, 3, 4.5, 7, 10}, 0.11);
  };
  const std::vector<double> slower_below{0.124, 0.117, 0.110, 0.103, 0.098};
  const VelocityTrend clear = trend_of(slower_below, 0.01);
  EXPECT_NEAR(0.11 * clear.at(7), 0.103, 0.002);
  EXPECT_EQ(clear.at(30), clear.at(10));
  EXPECT_NEAR(trend_of(slower_below, 0.2).at(7), 1, 0.01) << "rough votes";
  EXPECT_NEAR(trend_of({0.110, 0.111, 0.109, 0.110, 0.111}, 0.01).at(10), 1, 0.002);
  EXPECT_NEAR(trend_of({0.110, 0.110, 0.110, 0.110, 0.150}, 0.01).at(10), 1, 0.002) << "one oblique crossing";
}

TEST(Illumination, GivesTheEchoOfACylinderNearby) {
  const simulate::Ground ground{{{0, {6}}}, 0.06};
  const std::vector<double> offsets_m{-0.2, 0, 0.1, 0.3};
  const auto band = simulate::Band::covering(1, 10, 2500);
  const simulate::Illumination waves(ground, {0.2, 0.03, simulate::Medium{20}}, offsets_m, band);
  const auto error_of = [&](const simulate::Cylinder& cylinder) {
    const simulate::Spectra exact = simulate::cylinder_response(ground, cylinder, offsets_m, band);
    return std::sqrt((waves.response(ground, cylinder, offsets_m) - exact).abs2().sum() / exact.abs2().sum());
  };
  EXPECT_LT(error_of({0.195, 0.035, simulate::Medium{12}}), 0.01) << "about the same axis";
  EXPECT_LT(error_of({0.205, 0.03, simulate::Medium{20}}), 0.08) << "deeper, by a twentieth of a wavelength";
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
