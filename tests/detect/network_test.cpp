#include <cmath>
#include <functional>
#include <numbers>
#include <set>

#include <gmock/gmock.h>
#include <magic_enum/magic_enum.hpp>

#include "detect/method.hpp"
#include "detect/network/footprint.hpp"
#include "detect/network/masks.hpp"
#include "radargram/random.hpp"

namespace rootecho::detect::network {
namespace {

Image noise(int rows, int columns, std::uint32_t seed) {
  Random random(seed);
  return Image::NullaryExpr(rows, columns, [&] { return static_cast<float>(random.normal()); });
}

double ricker(double periods) {
  const double phase = std::pow(std::numbers::pi * periods, 2);
  return (1 - 2 * phase) * std::exp(-phase);
}

/// A point 3 wavelengths deep in the middle of a line of 16, whose echo comes 7 periods into a record of 12.
Radargram point_target(double frequency_mhz, int traces, int samples) {
  const double period_ns = 1000 / frequency_mhz;
  Radargram line = Radargram::zeros(traces, samples,
                                    {.sample_interval_ns = 12 * period_ns / samples,
                                     .start_ns = -period_ns,
                                     .trace_spacing_m = 16 * nominal_velocity_m_per_ns * period_ns / traces},
                                    {frequency_mhz});
  for (int trace = 0; trace < traces; ++trace) {
    const double echo = 1 + 2 * std::hypot(3, (trace + 0.5) * 16 / traces - 8);
    for (int sample = 0; sample < samples; ++sample) {
      const double periods = (sample + 0.5) * 12 / samples;
      line.at(trace, sample) = static_cast<float>(ricker(periods - 1) + 0.1 * ricker(periods - echo));
    }
  }
  return line;
}

Image on_grid(const Radargram& line) { return resampled(as_image(line), grid_scale(line, false)); }

/// Stands in for ONNX Runtime with a function of the first channel.
class FakeNetworks final : public Networks {
 public:
  explicit FakeNetworks(std::function<Stack(const Image&)> maps_of) : maps_of_(std::move(maps_of)) {}

  Result<std::vector<Tensors>> run(const std::string& /*model*/, const std::vector<Tensors>& passes) override {
    std::vector<Tensors> outputs;
    for (const Tensors& pass : passes) {
      const Tensor& input = pass.front();
      const Stack maps = maps_of_(Eigen::Map<const Image>(input.values.data(), input.shape[3], input.shape[2]));
      Tensor output{
          "maps",
          {1, static_cast<int>(maps.size()), static_cast<int>(maps[0].cols()), static_cast<int>(maps[0].rows())}};
      for (const Image& map : maps) output.values.insert(output.values.end(), map.data(), map.data() + map.size());
      outputs.push_back({output});
      ++passes_run;
    }
    return outputs;
  }

  int passes_run = 0;

 private:
  std::function<Stack(const Image&)> maps_of_;
};

/// As a network of the longest reach allowed would, with zeros beyond the ends.
Stack far_differences(const Image& input) {
  Image map(input.rows() / cell_size, input.cols() / cell_size);
  for (Eigen::Index cell = 0; cell < map.cols(); ++cell) {
    const auto at = [&](Eigen::Index column) { return column >= 0 && column < input.cols() ? input(0, column) : 0; };
    map.col(cell) = at(cell * cell_size - reach_columns) - 2 * at(cell * cell_size + reach_columns);
  }
  return {map};
}

Image mask_of(const std::vector<Hyperbola>& hyperbolas) {
  Image mask = Image::Zero(36, 56);
  for (const Hyperbola& hyperbola : hyperbolas) {
    for (Eigen::Index column = 0; column < mask.cols(); ++column) {
      if (std::abs(cell_centre(column) - hyperbola.apex.trace) > 20) continue;
      for (Eigen::Index row = 0; row < mask.rows(); ++row) {
        if (std::abs(cell_centre(row) - hyperbola.row_at(cell_centre(column))) < 1.8) mask(row, column) = 1;
      }
    }
  }
  return mask;
}

TEST(NetworkGrid, ShowsOneTargetAlikeWhateverTheAntennaAndSampling) {
  const Image first = on_grid(point_target(400, 200, 256)), second = on_grid(point_target(2000, 333, 150));
  ASSERT_EQ(first.cols(), 16 * columns_per_wavelength);
  ASSERT_EQ(first.rows(), 12 * rows_per_period);
  ASSERT_EQ(second.size(), first.size());
  EXPECT_LT((first - second).abs().maxCoeff(), 0.01);
}

TEST(NetworkGrid, MeasuresAPicturesPeriodWhateverAxesItIsGiven) {
  Radargram picture = point_target(900, 100, 240);
  // The slopes of a Ricker pulse swing somewhat faster than its centre frequency.
  EXPECT_NEAR(period_samples(picture), 16, 2);
  const GridScale before = grid_scale(picture, true);
  picture.axes = {.timed = false};
  EXPECT_EQ(grid_scale(picture, true).traces, before.traces);
  EXPECT_EQ(grid_scale(picture, true).samples, before.samples);
}

TEST(NetworkPlanes, IgnoreUnitsAndOffsetsAndStayInRange) {
  const Image image = on_grid(point_target(900, 100, 128)) + 0.01F * noise(72, 96, 1);
  const Planes planes(image), scaled(image * 30000 + 32768);
  for (const Plane plane : magic_enum::enum_values<Plane>()) {
    EXPECT_LT((planes[plane] - scaled[plane]).abs().maxCoeff(), 0.01) << magic_enum::enum_name(plane);
    EXPECT_THAT(planes[plane].abs().maxCoeff(), ::testing::AllOf(::testing::Gt(1), ::testing::Lt(5)));
  }
}

TEST(NetworkPlanes, EncodingsAreTwelveDifferentInputs) {
  const Planes planes(noise(24, 16, 2));
  std::set<std::vector<float>> seen;
  for (const Encoding& encoding : encodings) {
    std::vector<float> sums;
    for (const Image& channel : planes.encoded(encoding)) sums.push_back(channel.square().sum());
    EXPECT_EQ(sums.size(), 4);
    seen.insert(sums);
  }
  EXPECT_EQ(seen.size(), 12);
}

TEST(NetworkTiles, LeaveNoSeam) {
  const Image input = noise(500, 1000, 3);
  FakeNetworks networks(far_differences);
  const auto maps = run_tiled(networks, "any", {{input}}, false);
  ASSERT_TRUE(maps);
  EXPECT_GT(networks.passes_run, 2);
  EXPECT_TRUE((maps->front().front() == far_differences(input).front()).all());
}

TEST(NetworkTiles, RefuseAnotherVersionsModel) {
  FakeNetworks networks([](const Image& input) { return Stack{input}; });
  const auto maps = run_tiled(networks, "window", {{noise(8, 8, 4)}}, false);
  ASSERT_FALSE(maps);
  EXPECT_THAT(maps.error().cause, ::testing::HasSubstr("window.onnx"));
}

TEST(NetworkMasks, PartHyperbolasThatCross) {
  const std::vector<Hyperbola> both{{.apex = {45, 20}, .curvature = 0.2, .slope = 2},
                                    {.apex = {63, 22}, .curvature = 0.2, .slope = 2}};
  for (const Hyperbola& hyperbola : both) {
    const InstanceMask mask = instance_mask(mask_of(both), hyperbola);
    EXPECT_NEAR(mask.size(), 20, 1);
    const Image wave = Image::NullaryExpr(72, 112, [&](Eigen::Index row, Eigen::Index column) {
      return static_cast<float>(
          -ricker((static_cast<double>(row) - hyperbola.row_at(static_cast<double>(column))) / rows_per_period));
    });
    const auto points = skeleton(mask, wave);
    EXPECT_GT(points.size(), 34);
    for (const GridPoint point : points) EXPECT_NEAR(point.sample, hyperbola.row_at(point.trace), 0.15);
  }
}

TEST(NetworkFootprint, GivesTheRadiusThatWidensTheBeam) {
  // In a permittivity of 8 at 1 GHz and 0.3 m, the beam is 2 (0.0265 + 0.1) m wide.
  const double velocity = velocity_from_permittivity(8);
  EXPECT_NEAR(footprint_radius_m(0.253 + 2 * std::numbers::pi * 0.02, 0.3, velocity, 1).value_or(0), 0.02, 1e-4);
  EXPECT_FALSE(footprint_radius_m(0.25, 0.3, velocity, 1));
}

/// A network that sees an apex at the first strong value of the middle of a symmetric line.
Stack apex_at_first_echo(const Image& input) {
  Stack maps(magic_enum::enum_count<Map>(), Image::Ones(input.rows() / cell_size, input.cols() / cell_size));
  const auto map = [&](Map which) -> Image& { return maps[std::to_underlying(which)]; };
  Eigen::Index row = 0;
  input.col(47).abs().maxCoeff(&row);
  map(Map::heat).setZero();
  map(Map::heat).block(row / cell_size, 23, 1, 2) = 0.9F;
  map(Map::apex_column).setZero();
  map(Map::apex_row).setConstant(static_cast<float>(static_cast<double>(row) - cell_centre(row / cell_size)));
  map(Map::left) = map(Map::right) = map(Map::left) * 12;
  return maps;
}

TEST(Segment, ReportsInTheFilesOwnGrid) {
  Radargram line = point_target(900, 192, 288);
  line.axes.origin = {1000, 10};
  FakeNetworks networks(apex_at_first_echo);
  std::vector<Stage> stages;
  Section section{.cleaned = line, .raw = line, .networks = networks, .stages = &stages};
  const auto found = propose(Method::segment, section);
  ASSERT_TRUE(found);
  ASSERT_EQ(found->size(), 1);
  const Candidate& candidate = found->front();
  EXPECT_NEAR(candidate.apex.trace, 1095.5, 0.1);
  EXPECT_NEAR(candidate.apex.sample, 10 + 7 * 24, 3);
  EXPECT_NEAR(candidate.box.value_or(Box{}).right, 1095.5 + 24, 0.1);
  EXPECT_NEAR(candidate.score, 0.9, 1e-6);
  EXPECT_EQ(candidate.kind, Material::metal);
  EXPECT_EQ(stages.size(), 6);
  for (const Stage& stage : stages) EXPECT_EQ(stage.values.size(), stage.columns * stage.rows);
}

TEST(Segment, TakesLinesOfAnySizeAndBlankOnes) {
  FakeNetworks networks([](const Image& input) {
    EXPECT_TRUE(input.isFinite().all());
    return Stack(magic_enum::enum_count<Map>(),
                 Image::Constant(input.rows() / cell_size, input.cols() / cell_size, 0.5F));
  });
  for (const auto& [traces, samples] : {std::pair{1, 1}, {1, 64}, {2, 3}, {37, 8}, {9, 33}}) {
    for (const Method method : {Method::segment, Method::window}) {
      const Radargram line = Radargram::zeros(traces, samples, {.trace_spacing_m = 0.05}, {400});
      Section section{.cleaned = line, .raw = line, .picture = traces % 2 == 0, .networks = networks};
      const auto found = propose(method, section);
      ASSERT_TRUE(found);
      for (const Candidate& candidate : *found) EXPECT_LE(candidate.apex.trace, traces - 1);
    }
  }
}

}  // namespace
}  // namespace rootecho::detect::network
