#include <cmath>
#include <ranges>

#include <gmock/gmock.h>

#include "radargram/random.hpp"
#include "simulate/bessel.hpp"
#include "simulate/fast_echo.hpp"
#include "simulate/fast_model.hpp"
#include "simulate/fdtd.hpp"
#include "support/reference_lines.hpp"

namespace rootecho::simulate {
namespace {

using testing::value_of;

/// The norm of the difference over that of `wanted`, so that amplitude counts too.
double misfit(std::span<const float> values, std::span<const float> wanted) {
  double errors = 0, squares = 0;
  for (std::size_t index = 0; index < wanted.size(); ++index) {
    errors += std::pow(values[index] - wanted[index], 2);
    squares += std::pow(wanted[index], 2);
  }
  return std::sqrt(errors / squares);
}

std::vector<float> difference(std::span<const float> first, std::span<const float> second) {
  std::vector<float> values(first.size());
  std::ranges::transform(first, second, values.begin(), std::minus());
  return values;
}

Scene small_scene() {
  return {.soil = {.permittivity = 5, .conductivity_s_per_m = 0.004},
          .line = {.length_m = 0.1, .trace_spacing_m = 0.05, .time_window_ns = 6.5, .samples = 128}};
}

class AgainstGprMax : public ::testing::TestWithParam<const char*> {};

TEST_P(AgainstGprMax, FastModelAgreesOnTheWholeLine) {
  const auto [scene, theirs, cell_m] = testing::reference_line(GetParam());
  EXPECT_GT(testing::echo_correlation(fast_field(scene).values, theirs.values, theirs.samples), 0.99);
}

/// Three traces on cells coarser than usual, to be quick under sanitizers; the benchmark takes whole lines.
TEST_P(AgainstGprMax, FdtdAgreesFromApexToTail) {
  const auto [scene, theirs, cell_m] = testing::reference_line(GetParam());
  std::vector<float> solved, wanted;
  for (const int trace : {28, 45, 60}) {
    const std::vector<float> values = value_of(fdtd_traces(scene, trace, 1, 0.004));
    solved.insert(solved.end(), values.begin(), values.end());
    wanted.insert(wanted.end(), theirs.trace(trace).begin(), theirs.trace(trace).end());
  }
  EXPECT_GT(testing::echo_correlation(solved, wanted, theirs.samples), 0.98);
}

INSTANTIATE_TEST_SUITE_P(EvenSoil, AgainstGprMax, ::testing::ValuesIn(testing::even_soil_lines));

/// Two unrelated methods must give the same volts for what a scene adds to bare soil.
void expect_same_echo(const Scene& scene, double tolerance) {
  constexpr double cell_m = 0.0025;
  Scene bare = scene;
  bare.targets = {};
  bare.soil.layers = {};
  const std::vector<float> direct = value_of(fdtd_traces(bare, 0, 1, cell_m));
  EXPECT_LT(misfit(fast_field(bare).trace(0), direct), 0.02);
  const std::vector<float> echo = difference(value_of(fdtd_traces(scene, 0, 1, cell_m)), direct);
  EXPECT_LT(misfit(fast_field(scene, {.direct_wave = false}).trace(0), echo), tolerance);
}

TEST(BothSolvers, AgreeOnShallowMetalWithItsSurfaceBounce) {
  Scene scene = small_scene();
  scene.targets = {{.material = Substance::metal, .position_m = 0.06, .depth_m = 0.07, .radius_m = 0.025}};
  expect_same_echo(scene, 0.06);
}

TEST(BothSolvers, AgreeOnAFilledPlasticPipeUnderARaisedMonocycleAntenna) {
  Scene scene = small_scene();
  scene.antenna = {.separation_m = 0.1, .height_m = 0.02, .wavelet = Wavelet::monocycle};
  scene.targets = {
      {.material = Substance::plastic, .position_m = 0.05, .depth_m = 0.1, .radius_m = 0.03, .permittivity = 12}};
  expect_same_echo(scene, 0.08);
}

TEST(BothSolvers, AgreeOnAnEmptyPipeUnderALayer) {
  Scene scene = small_scene();
  scene.soil.layers = {{.depth_m = 0.12, .permittivity = 7}};
  scene.targets = {{.material = Substance::air, .position_m = 0.04, .depth_m = 0.19, .radius_m = 0.02}};
  expect_same_echo(scene, 0.08);
}

TEST(BothSolvers, GiveUnevenSoilClutterOfLikeStrength) {
  Scene scene = small_scene();
  scene.soil.variation = 0.05;
  scene.line.length_m = 1.1;
  scene.line.trace_spacing_m = 0.02;
  const auto late_strength = [&](const std::vector<float>& traces) {
    std::vector<float> late = testing::echoes_of(traces, scene.line.samples);
    for (std::size_t index = 0; index < late.size(); ++index) late[index] *= index % scene.line.samples >= 64 ? 1 : 0;
    return standard_deviation(late);
  };
  const std::vector<float> solved = value_of(fdtd_traces(scene, 0, trace_count(scene.line), 0.01));
  EXPECT_NEAR(late_strength(fast_field(scene).values) / late_strength(solved), 1, 0.4);
}

TEST(Fdtd, TraceDoesNotDependOnItsRequest) {
  Scene scene = small_scene();
  scene.soil.variation = 0.1;
  scene.soil.stones_per_m2 = 200;
  scene.instrument.speed_variation = 0.2;
  const std::vector<float> all = value_of(fdtd_traces(scene, 0, 3, 0.008));
  EXPECT_THAT(value_of(fdtd_traces(scene, 2, 1, 0.008)), ::testing::ElementsAreArray(std::span(all).last(128)));
}

TEST(Fdtd, FallsSilentInALongRecordWithoutLoss) {
  Scene scene{.soil = {.permittivity = 4, .conductivity_s_per_m = 0}, .line = {.time_window_ns = 24, .samples = 200}};
  const std::vector<float> trace = value_of(fdtd_traces(scene, 0, 1, 0.014));
  const float pulse = std::ranges::max(trace);
  EXPECT_THAT(std::span(trace).last(100), ::testing::Each(::testing::FloatNear(0, 1e-4F * pulse)));
}

TEST(Fdtd, RefusesWhatItCannotDo) {
  const Scene scene = small_scene();
  EXPECT_EQ(fdtd_traces(scene, 0, 1, 1e-5).error().kind, ErrorKind::too_large);
  EXPECT_EQ(fdtd_traces(scene, 0, 1, 0.1).error().kind, ErrorKind::bad_setting);
  EXPECT_EQ(fdtd_traces(scene, 0, 1, 0.0).error().kind, ErrorKind::bad_setting);
  EXPECT_FALSE(fdtd_traces(scene, 2, 2));
  EXPECT_FALSE(film_waves(scene, 5, 10));
}

TEST(Fdtd, FilmShowsThePulseGoingDownAtTheSoilsVelocity) {
  const Scene scene = small_scene();
  const WaveFilm film = value_of(film_waves(scene, 0.05, 10));
  ASSERT_EQ(film.pixels.size(), 10U * film.columns * film.rows);
  EXPECT_LT(misfit(film.trace, fast_field(scene).trace(1)), 0.05);

  const int frame = 4;
  const auto column = static_cast<int>((0.02 - film.left_m) / film.pixel_m);
  const auto darkness = [&](int row) { return -film.pixels[(frame * film.rows + row) * film.columns + column]; };
  const int front = std::ranges::max(std::views::iota(0, film.rows), {}, darkness);
  const double travelled_m = velocity_from_permittivity(5) * (film.times_ns[frame] - time_zero_ns(scene.antenna));
  EXPECT_NEAR(film.top_m + front * film.pixel_m, travelled_m, 0.03);
}

TEST(CylinderFunctions, MatchTheStandardLibraryOnTheRealAxis) {
  for (const double argument : {0.01, 0.7, 5.0, 8.9, 9.1, 60.0}) {
    const std::vector<CylinderFunctions> functions = cylinder_functions(argument, 12);
    for (const int order : {0, 1, 5, 12}) {
      const Complex hankel(std::cyl_bessel_j(order, argument), -std::cyl_neumann(order, argument));
      EXPECT_LT(std::abs(functions[order].hankel / hankel - 1.0), 1e-6) << argument << " " << order;
      EXPECT_LT(std::abs(functions[order].ratio * hankel / hankel.real() - 1.0), 1e-4) << argument << " " << order;
    }
  }
}

TEST(Cylinders, WithoutLossScatterAllThatTheyTake) {
  Random random(3);
  for (int draw = 0; draw < 40; ++draw) {
    Cylinder cylinder{.radius_m = random.uniform(0.002, 0.3)};
    if (draw % 4 > 0) cylinder.filling = Medium{random.uniform(1, 80)};
    if (draw % 4 == 3) cylinder.wall_m = 0.2 * cylinder.radius_m;
    for (const Complex term : scattering_coefficients(cylinder, {random.uniform(2, 20)}, random.uniform(0.5, 15))) {
      EXPECT_NEAR(std::abs(1.0 + 2.0 * term), 1, 1e-5);
    }
  }
}

TEST(CylinderResponse, IsTheSameInAWindowAsInTheWholeRecord) {
  const Scene scene{.targets = {{.position_m = 0.1}}, .line = {.length_m = 0.4, .trace_spacing_m = 0.4}};
  const Radargram whole = fast_field(scene, {.direct_wave = false});
  constexpr int first = 85, rows = 120;
  const Band band = Band::covering(whole.axes.time_ns(first), whole.axes.time_ns(first + rows), 2700);
  const BandTransform transform(band, band.start_ns, whole.axes.sample_interval_ns, rows);
  const Spectra response = cylinder_response(ground_of(scene), cylinder_of(scene.targets[0]), std::array{0.3}, band);
  const Spectra spectrum = response * pulse_spectrum(Wavelet::ricker, 900, band);
  const std::span wanted = whole.trace(1).subspan(first, rows);
  EXPECT_LT(misfit(transform.traces(spectrum), wanted), 0.03);
  EXPECT_LT((transform.spectra(wanted) - spectrum).matrix().norm() / spectrum.matrix().norm(), 0.03);
}

}  // namespace
}  // namespace rootecho::simulate
