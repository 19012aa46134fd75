#include <cmath>

#include <gmock/gmock.h>

#include "radargram/random.hpp"
#include "radargram/statistics.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/section.hpp"

namespace rootecho::simulate {
namespace {

using ::testing::HasSubstr;

int loudest_row(std::span<const float> trace) {
  return static_cast<int>(std::ranges::max_element(trace, {}, [](float value) { return std::abs(value); }) -
                          trace.begin());
}

float peak(std::span<const float> values) { return std::abs(values[loudest_row(values)]); }

Radargram echoes(const Scene& scene) { return fast_field(scene, {.direct_wave = false}); }

Scene one_bar() {
  return {.targets = {{.material = Substance::metal, .position_m = 0.5, .depth_m = 0.25, .radius_m = 0.02}},
          .line = {.length_m = 1, .trace_spacing_m = 0.02, .time_window_ns = 10, .samples = 200}};
}

TEST(SceneJson, ErrorsNameTheField) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"({"soil": {"permittivity": 0.5}})", "soil.permittivity is 0.5; give a value from 1 to 100"},
      {R"({"soil": {"permitivity": 5}})", "soil has an unknown field 'permitivity'"},
      {R"({"soil": {"layers": [{"depth_m": 0.4}, {"depth_m": 0.2}]}})", "soil.layers[1].depth_m"},
      {R"({"soil": {"stones_per_m2": 1e9}})", "soil.stones_per_m2"},
      {R"({"targets": [{}, {"radius_m": -1}]})", "targets[1].radius_m"},
      {R"({"targets": [{"material": "wood"}]})", "targets[0].material must be one of root, metal"},
      {R"({"antenna": {"frequency_mhz": 0}})", "antenna.frequency_mhz"},
      {R"({"line": {"length_m": 1e6}})", "line.length_m"},
      {R"({"line": {"samples": 20}})", "line.samples"},
      {R"({"line": {"time_window_ns": 5000}})", "line.time_window_ns"},
      {R"({"instrument": {"noise": "loud"}})", "instrument.noise must be a number"},
      {R"({"line": {"time_window_ns": 70, "samples": 512, "trace_spacing_m": 0.001, "length_m": 4},
           "targets": [{"radius_m": 0.6}, {"radius_m": 0.6}]})",
       "would take minutes"},
      {R"({"soil": {"conductivity_s_per_m": 5}})", "soil.conductivity_s_per_m"},
      {R"({"soil": )", "not valid JSON"}};
  for (const auto& [json, message] : cases) {
    const Result<Scene> scene = scene_from_json(json);
    ASSERT_FALSE(scene) << json;
    EXPECT_THAT(scene.error().cause, HasSubstr(message));
  }
}

TEST(SceneJson, SurvivesARoundTrip) {
  Scene scene = one_bar();
  scene.soil.layers = {{.depth_m = 0.4}};
  scene.targets.push_back({.permittivity = 14.25});
  const Result<Scene> read = scene_from_json(scene_to_json(scene));
  ASSERT_TRUE(read);
  EXPECT_EQ(fast_field(*read).values, fast_field(scene).values);
}

TEST(Truth, MarksTheEchoAtAnUnevenPace) {
  Scene scene = one_bar();
  scene.instrument.speed_variation = 0.4;
  scene.targets.push_back({.material = Substance::stone, .position_m = 0.1, .depth_m = 0.5});
  scene.targets.push_back({.position_m = -2});
  const std::vector<SceneTruth> truth = truth_of(scene);
  ASSERT_EQ(truth.size(), 1U);
  EXPECT_GT(std::abs(truth[0].target.position_m - 0.5), 0.04);

  const Radargram radargram = echoes(scene);
  const auto trace = static_cast<int>(std::lround(truth[0].apex.trace));
  const auto row = [&](int step) { return loudest_row(radargram.trace(trace + step)); };
  EXPECT_NEAR(row(0), truth[0].apex.sample, 5);
  EXPECT_GT(row(-4), row(0));
  EXPECT_GT(row(4), row(0));
}

TEST(FastModel, ThickRootEchoesAgainFromItsFarSide) {
  Scene scene = one_bar();
  scene.targets = {{.position_m = 0.5, .depth_m = 0.2, .radius_m = 0.05, .permittivity = 16}};
  const Radargram radargram = echoes(scene);
  const double far_side_ns = truth_of(scene)[0].apex_time_ns + 4 * 0.05 * 4 / light_m_per_ns;
  EXPECT_NEAR(radargram.axes.time_ns(loudest_row(radargram.trace(25))), far_side_ns, 0.25);
}

TEST(FastModel, ObliqueCrossingIsWiderAndWeakerAndDipFadesOneFlank) {
  Scene scene = one_bar();
  const Radargram square = echoes(scene);
  scene.targets[0].crossing_deg = 30;
  const Radargram oblique = echoes(scene);
  EXPECT_EQ(loudest_row(oblique.trace(25 + 20)), loudest_row(square.trace(25 + 10)));
  EXPECT_LT(peak(oblique.trace(25)), 0.6 * peak(square.trace(25)));

  scene.targets[0].crossing_deg = 90;
  scene.targets[0].dip_fade = 0.75;
  const Radargram dipping = echoes(scene);
  EXPECT_NEAR(peak(dipping.trace(15)) / peak(square.trace(15)), 1, 1e-3);
  EXPECT_NEAR(peak(dipping.trace(35)) / peak(square.trace(35)), 0.25, 1e-3);
}

/// Values are drawn over wide ranges, ends included.
TEST(FastModel, AnySceneGivesEchoesNoStrongerThanItsPulse) {
  Random random(11);
  const auto anywhere = [&](double low, double high) {
    return std::clamp(low * std::pow(high / low, random.uniform(-0.2, 1.2)), low, high);
  };
  for (int draw = 0; draw < 30; ++draw) {
    Scene scene{.soil = {anywhere(1, 100)}, .antenna = {anywhere(25, 5000)}, .seed = -draw};
    scene.soil.conductivity_s_per_m = anywhere(1e-8, 2.2e-4) * scene.antenna.frequency_mhz * scene.soil.permittivity;
    const double wave_m = wavelength_m(scene.antenna, scene.soil.permittivity);
    scene.antenna.separation_m = draw % 2 * anywhere(0.01, 1) * wave_m;
    scene.line = {0.2, 0.1, anywhere(2, 5) * period_ns(scene.antenna), 64};
    scene.targets = {{static_cast<Substance>(draw % 5), 0.1, draw % 3 * anywhere(0.01, 1) * wave_m,
                      std::max(0.0002, anywhere(1e-4, 1.5) * wave_m), anywhere(1, 100), anywhere(1e-5, 10)}};
    ASSERT_TRUE(check(scene)) << check(scene).error().cause;
    const Radargram radargram = echoes(scene);
    ASSERT_TRUE(std::ranges::all_of(radargram.values, [](float value) { return std::isfinite(value); }))
        << scene_to_json(scene);
    // About what the antenna feels of itself.
    EXPECT_LT(peak(radargram.values), 4 * scene.antenna.frequency_mhz) << scene_to_json(scene);
  }
}

class WithInstrument : public ::testing::Test {
 protected:
  [[nodiscard]] static Radargram recorded(const Instrument& instrument) {
    Scene scene = one_bar();
    scene.instrument = instrument;
    return fast_radargram(scene);
  }
  Radargram clean = recorded({});
};

TEST_F(WithInstrument, HalfATurnOfPhaseFlipsTheSign) {
  EXPECT_LT(correlation(recorded({.phase_deg = 180}).values, clean.values), -0.999);
  EXPECT_NEAR(correlation(recorded({.phase_deg = 90}).values, clean.values), 0, 0.01);
}

TEST_F(WithInstrument, RingingOutlastsThePulse) {
  const Radargram ringing = recorded({.ringing = 0.7});
  EXPECT_GT(peak(ringing.trace(0).subspan(80, 20)), 20 * peak(clean.trace(0).subspan(80, 20)));
}

TEST_F(WithInstrument, NoiseHasItsStatedSizeAndRepeats) {
  Radargram noisy = recorded({.noise = 0.01});
  EXPECT_EQ(noisy.values, recorded({.noise = 0.01}).values);
  std::ranges::transform(noisy.values, clean.values, noisy.values.begin(), std::minus());
  EXPECT_NEAR(standard_deviation(noisy.values) / peak(clean.values), 0.01, 0.0005);
}

TEST_F(WithInstrument, GainAndClippingHaveTheirStatedSize) {
  EXPECT_NEAR(recorded({.gain_db = 40}).at(0, 199) / clean.at(0, 199), 100, 0.01);
  EXPECT_NEAR(peak(recorded({.clip = 0.2}).values) / peak(clean.values), 0.2, 1e-6);
}

TEST_F(WithInstrument, JitterAndCouplingVaryFromTraceToTrace) {
  const Radargram shaken = recorded({.jitter_ns = 0.15, .coupling_variation = 0.2});
  std::vector<double> times_ns, strengths;
  for (int trace = 0; trace < shaken.traces; ++trace) {
    times_ns.push_back(shaken.axes.time_ns(loudest_row(shaken.trace(trace))));
    strengths.push_back(peak(shaken.trace(trace)) / peak(clean.trace(trace)));
  }
  EXPECT_NEAR(standard_deviation(times_ns), 0.15, 0.04);
  EXPECT_NEAR(standard_deviation(strengths), 0.2, 0.08);
}

TEST(Soil, VariesByTheStatedAmount) {
  const Scene scene{.soil = {.variation = 0.05}};
  Random random(5);
  std::vector<double> deviations(4000);
  for (double& value : deviations) value = soil_deviation(scene, random.uniform(-20, 20), random.uniform(0, 5));
  EXPECT_NEAR(mean(deviations), 0, 0.003);
  EXPECT_NEAR(standard_deviation(deviations), 0.05, 0.003);
}

}  // namespace
}  // namespace rootecho::simulate
