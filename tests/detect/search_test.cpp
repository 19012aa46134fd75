#include <algorithm>
#include <cmath>

#include <gmock/gmock.h>

#include "detect/findings.hpp"
#include "detect/hough_line.hpp"
#include "detect/placing.hpp"
#include "detect/sections.hpp"
#include "process/prepared.hpp"
#include "radargram/random.hpp"
#include "radargram/units.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/section.hpp"
#include "support/lines.hpp"

namespace rootecho::detect {
namespace {

using ::testing::Contains;
using ::testing::HasSubstr;

using ::testing::SizeIs;
using testing::value_of;

class NoNetworks final : public Networks {
  Result<std::vector<Tensors>> run(const std::string& /*model*/, const std::vector<Tensors>& /*passes*/) override {
    return failure(ErrorKind::unsupported, "not in this test.");
  }
};

Scene scene_of(std::vector<SceneTarget> targets) {
  return {.soil = {.permittivity = 7},
          .targets = std::move(targets),
          .line = {1.6, 0.02, 13, 160},
          .instrument = {.noise = 0.0005}};
}

SceneTarget root(double position_m, double depth_m, double radius_m) {
  return {Substance::root, position_m, depth_m, radius_m, 20};
}

Findings all_findings(Radargram line, Method method = Method::automatic, LineFacts facts = {}) {
  const process::Prepared prepared = value_of(process::prepare(std::move(line)));
  NoNetworks networks;
  Section section{prepared.cleaned, prepared.raw, false, networks};
  const SectionSightings found = value_of(search(section, method));
  facts.axes = prepared.cleaned.axes;
  facts.antenna = prepared.cleaned.antenna;
  return line_findings({&found, 1}, facts);
}

Findings findings_of(Radargram line, Method method = Method::automatic, LineFacts facts = {}) {
  Findings findings = all_findings(std::move(line), method, std::move(facts));
  std::erase_if(findings.targets,
                [](const Target& target) { return target.confidence < default_threshold(Sought::root); });
  return findings;
}

void expect_targets(const Findings& findings, const Scene& scene) {
  ASSERT_THAT(findings.targets, SizeIs(scene.targets.size()));
  for (const SceneTarget& truth : scene.targets) {
    const auto there = [&](const Target& target) {
      return std::abs(target.position_m.value_or(-1) - truth.position_m) < 0.015 &&
             std::abs(target.depth_m.value.value_or(-1) / truth.depth_m - 1) < 0.1;
    };
    EXPECT_TRUE(std::ranges::any_of(findings.targets, there))
        << truth.position_m << " m, " << truth.depth_m << " m down";
  }
}

class EveryClassicalMethod : public ::testing::TestWithParam<Method> {};

TEST_P(EveryClassicalMethod, SeparatesCrossingHyperbolasAndPlacesEachRootAtItsTop) {
  const Scene scene = scene_of({root(0.5, 0.25, 0.03), root(0.8, 0.3, 0.025), root(1.15, 0.22, 0.02)});
  const Findings findings = findings_of(simulate::fast_radargram(scene), GetParam(), {.header_permittivity = 20});
  expect_targets(findings, scene);
  EXPECT_EQ(findings.velocity_source, VelocitySource::hyperbolas);
  EXPECT_NEAR(findings.velocity_m_per_ns.value_or(0) / velocity_from_permittivity(7), 1, 0.04);
  const double far_side_ns = 4 * 0.03 / velocity_from_permittivity(20);
  EXPECT_NEAR(findings.targets.at(0).echo_interval_ns.value_or(0), far_side_ns, 0.2);
}

TEST_P(EveryClassicalMethod, GivesFiniteAnswersForAnyShapeOfLine) {
  Random random(5);
  for (const auto& [traces, samples] : {std::pair{1, 64}, {2, 2}, {3, 1}, {40, 5}, {7, 90}, {50, 60}}) {
    for (const double size : {0.0, 1e-20, 1e12}) {
      Radargram line = Radargram::zeros(traces, samples, {.sample_interval_ns = 0.1});
      if (random.chance(0.7)) line.axes.trace_spacing_m = std::pow(10, random.uniform(-4, 1));
      line.antenna.separation_m = random.uniform(0, 0.5);
      for (float& value : line.values) value = static_cast<float>(size * random.normal());
      for (const Target& target : all_findings(line, GetParam()).targets) {
        EXPECT_TRUE(target.apex.trace >= 0 && target.apex.trace < traces && target.apex.sample < samples);
        EXPECT_TRUE(std::isfinite(target.depth_m.value.value_or(0) + target.amplitude + target.box.bottom));
      }
    }
  }
}

INSTANTIATE_TEST_SUITE_P(Search, EveryClassicalMethod,
                         ::testing::Values(Method::automatic, Method::symmetry, Method::rht));

TEST(Search, TellsOneRootAboveAnotherFromAnEcho) {
  const Scene scene = scene_of({root(0.8, 0.14, 0.018), root(0.8, 0.42, 0.02)});
  expect_targets(findings_of(simulate::fast_radargram(scene)), scene);
}

TEST(Search, FindsAFaintTargetUnderTheTailOfAStrongOne) {
  const Scene scene = scene_of({{Substance::metal, 0.6, 0.2, 0.02}, {Substance::air, 0.85, 0.31, 0.008}});
  expect_targets(findings_of(simulate::fast_radargram(scene)), scene);
}

TEST(Search, AnObliqueCrossingGivesNoRadius) {
  Scene scene = scene_of({root(0.3, 0.2, 0.01), root(0.8, 0.25, 0.01), root(1.3, 0.2, 0.01)});
  scene.targets[1].crossing_deg = 50;
  const Findings findings = findings_of(simulate::fast_radargram(scene));
  ASSERT_THAT(findings.targets, SizeIs(3));
  EXPECT_EQ(findings.targets[1].radius_m.value, std::nullopt);
  EXPECT_THAT(findings.targets[1].radius_m.reason, HasSubstr("shape"));
}

TEST(Search, TakesNeitherLayersNorRingingForTargets) {
  Scene scene = scene_of({});
  scene.soil.variation = 0.04;
  scene.soil.layers = {{0.2, 10, 0.003, 0.01}, {0.45, 14, 0.005, 0.015}};
  scene.instrument = {.ringing = 0.4, .noise = 0.001, .jitter_ns = 0.01, .coupling_variation = 0.05};
  const Findings findings = findings_of(simulate::fast_radargram(scene));
  EXPECT_EQ(findings.targets.size(), 0);
  EXPECT_THAT(findings.warnings, Contains(HasSubstr("network")));
}

TEST(Search, InventsNoMetresInTimeMode) {
  const Scene scene = scene_of({root(0.8, 0.3, 0.025)});
  Radargram line = simulate::fast_radargram(scene);
  line.axes.trace_spacing_m.reset();
  const Findings findings = findings_of(line);
  ASSERT_THAT(findings.targets, SizeIs(1));
  const Target& target = findings.targets.front();
  EXPECT_NEAR(target.apex.trace, 40, 0.5);
  EXPECT_NEAR(target.apex.sample, simulate::truth_of(scene).front().apex.sample, 3);
  EXPECT_FALSE(target.position_m || target.depth_m.value || target.radius_m.value || target.apparent_velocity_m_per_ns);
  EXPECT_THAT(target.depth_m.reason, HasSubstr("permittivity"));

  const Findings given = findings_of(line, Method::automatic, {.user_permittivity = 7, .header_permittivity = 20});
  EXPECT_EQ(given.velocity_source, VelocitySource::user);
  EXPECT_NEAR(given.targets.at(0).depth_m.value.value_or(0), 0.3, 0.02);
}

TEST(Search, FollowsUnevenPositions) {
  const Scene scene = scene_of({root(0.8, 0.3, 0.025)});
  const Radargram even = simulate::fast_radargram(scene);
  // Every other trace is missing before the apex.
  Radargram line{0, even.samples, {}, even.axes, even.antenna};
  for (int column = 0; column < even.traces; column += column < 40 ? 2 : 1, ++line.traces) {
    line.values.insert(line.values.end(), even.trace(column).begin(), even.trace(column).end());
    line.axes.positions_m.push_back(0.02 * column);
  }
  const Findings findings = findings_of(line);
  expect_targets(findings, scene);
  EXPECT_NEAR(findings.targets.at(0).apex.trace, 20, 0.5);
}

TEST(Velocity, FallsBackOnFocusingAndThenOnTheHeader) {
  SectionSightings section{.scaled = true, .focusing_velocity_m_per_ns = 0.08};
  EXPECT_EQ(line_findings({&section, 1}, {.header_permittivity = 9}).velocity_m_per_ns, 0.08);
  section.focusing_velocity_m_per_ns.reset();
  EXPECT_EQ(line_findings({&section, 1}, {.header_permittivity = 9}).velocity_source, VelocitySource::header);
  EXPECT_FALSE(line_findings({&section, 1}, {.header_permittivity = 1}).velocity_m_per_ns);
}

TEST(Placing, ATapSnapsToTheApexAndAnArmSetsTheOpening) {
  const Scene scene = scene_of({root(0.8, 0.3, 0.025)});
  const EchoImage image = focused_image(value_of(process::prepare(simulate::fast_radargram(scene))).cleaned);
  const GridPoint apex = simulate::truth_of(scene).front().apex;
  const PlacedCurve snap = snapped(image, {apex.trace + 3, apex.sample + 8});
  EXPECT_NEAR(snap.apex.trace, apex.trace, 0.5);
  EXPECT_NEAR(snap.apex.sample, apex.sample, 3);
  EXPECT_NEAR(placed(image, snap, 0.05).apparent_velocity_m_per_ns.value_or(0), velocity_from_permittivity(7), 0.01);
}

TEST(Sections, CoverALineOnceAndStayBounded) {
  for (const int traces : {1, 4096, 4097, 1'000'003}) {
    const std::vector<Span> spans = spans_of({.traces = traces, .samples = 512});
    EXPECT_EQ(spans.back().first + spans.back().count, traces);
    for (std::size_t index = 1; index < spans.size(); ++index) {
      EXPECT_EQ(spans[index].own_start, spans[index - 1].own_end);
      EXPECT_LT(spans[index].first, spans[index].own_start - 100);
      EXPECT_LE(spans[index].count, 4096);
    }
  }
}

TEST(HoughLine, FindsALineAmongStrayPoints) {
  Random random(7);
  std::vector<PlanePoint> points;
  for (int step = 0; step < 30; ++step) {
    points.push_back({step / 10.0, 0.5 * step / 10.0 - 1});
    points.push_back({random.uniform(0, 3), random.uniform(-2, 2)});
  }
  const PolarLine line = vote_on_lines(points, {{angle_of_slope(-1), angle_of_slope(2)}, {-2, 2}, 0.05}).best;
  EXPECT_NEAR(line.slope(), 0.5, 0.05);
  EXPECT_NEAR(line.offset_of({2, 0}), 0, 0.06);
}

}  // namespace
}  // namespace rootecho::detect
