#include "formats/export.hpp"
#include "formats/opened.hpp"
#include "radargram/random.hpp"
#include "radargram/statistics.hpp"

namespace rootecho::testing {
namespace {

std::string exported(const TraceSource& line, std::string_view extension) {
  const Bytes file = value_of(formats::export_whole(line, extension));
  return {file.begin(), file.end()};
}

Radargram noise(Shape shape, double deviation) {
  Random random(3);
  Radargram line =
      Radargram::zeros(shape.traces, shape.samples, {.sample_interval_ns = 0.02734, .trace_spacing_m = 0.0084667});
  for (float& value : line.values) value = random.normal(0, deviation);
  return line;
}

TEST(RoundTrip, RawSamplesOfEveryFormatComeBackExactly) {
  for (const auto& [name, files] : every_made_format({5, 100})) {
    const Opened original(files);
    for (const std::string extension : {"dzt", "sgy"}) {
      SCOPED_TRACE(::testing::Message() << name << " as " << extension);
      const Opened copy("copy." + extension, exported(original.line(), extension));
      EXPECT_EQ(copy.radargram().values, original.radargram().values);
      EXPECT_NEAR(copy.radargram().time_window_ns(), 50, 1e-9);
      EXPECT_THAT(copy.info().axes.trace_spacing_m, Optional(DoubleNear(0.02, 1e-9)));
      EXPECT_THAT(original.info().antenna_name, ::testing::StartsWith(copy.info().antenna_name));
      EXPECT_EQ(copy.info().antenna.separation_m, original.info().antenna.separation_m);
      EXPECT_THAT(copy.warnings(), IsEmpty());
    }
  }
}

TEST(RoundTrip, ProcessedSamplesOfAnySizeComeBack) {
  for (const double deviation : {0.0, 1e-9, 1.0, 3e4, 1e12}) {
    const Radargram line = noise({20, 33}, deviation);
    EXPECT_EQ(Opened("a.sgy", exported(StoredTraces(line), "sgy")).radargram().values, line.values);
    const Opened dzt("a.dzt", exported(StoredTraces(line), "dzt"));
    EXPECT_THAT(dzt.radargram().values, ::testing::Pointwise(::testing::FloatNear(1e-7 * deviation), line.values));
    EXPECT_NEAR(dzt.info().axes.sample_interval_ns, 0.02734, 1e-8);
    EXPECT_THAT(dzt.info().axes.trace_spacing_m, Optional(DoubleNear(0.0084667, 1e-9)));
    EXPECT_THAT(dzt.info().marks, IsEmpty());
  }
}

TEST(RoundTrip, DztKeepsMarksAndTimeMode) {
  const Opened original("a.dzt", made_dzt({.traces_per_metre = 0, .marks = {0, 7, 11}}));
  const Opened copy("b.dzt", exported(original.line(), "dzt"));
  EXPECT_THAT(copy.info().marks, ElementsAre(0, 7, 11));
  EXPECT_EQ(copy.radargram().values, original.radargram().values);
  EXPECT_EQ(copy.info().header_permittivity, 6.25);
  EXPECT_FALSE(copy.info().axes.trace_spacing_m);
  EXPECT_FALSE(Opened("b.sgy", exported(original.line(), "sgy")).info().axes.trace_spacing_m);
}

TEST(RoundTrip, SegyKeepsUnevenPositions) {
  const Opened original("a.dzt", made_dzt({.marks = {0, 4, 11}}), {.antenna_separation_m = 0.1, .mark_spacing_m = 1});
  const ChannelInfo copy = Opened("b.sgy", exported(original.line(), "sgy")).info();
  EXPECT_THAT(copy.axes.positions_m, ::testing::Pointwise(DoubleNear(1e-4), original.info().axes.positions_m));
  EXPECT_EQ(copy.antenna.separation_m, 0.1);
}

TEST(Export, PartsOfAnySizeJoinIntoTheSameFile) {
  const Opened opened("a.dzt", made_dzt({.marks = {6}}));
  for (const std::string_view extension : {"dzt", "sgy", "npy", "csv"}) {
    formats::ExportPlan plan = value_of(formats::plan_export(opened.line(), extension));
    plan.traces_per_part = 5;
    plan.parts = 3;
    std::string joined;
    for (int part = 0; part < plan.parts; ++part) {
      const Bytes bytes = value_of(formats::export_part(opened.line(), plan, part));
      joined.append(bytes.begin(), bytes.end());
    }
    EXPECT_EQ(joined, exported(opened.line(), extension)) << extension;
  }
}

TEST(Export, NpyAndCsvHoldATraceARow) {
  const StoredTraces line({2, 3, {1, -2.5, 3, 4, 5, 1e-7}, {.sample_interval_ns = 0.5, .start_ns = -0.5}});
  EXPECT_EQ(exported(line, "csv"), "trace,position_m,t_-0.5_ns,t_0_ns,t_0.5_ns\n0,,1,-2.5,3\n1,,4,5,1e-07\n");
  const std::string npy = exported(line, "npy");
  EXPECT_TRUE(npy.starts_with(std::string("\x93NUMPY\1\0\x76\0{'descr': '<f4'", 25)));
  EXPECT_THAT(npy, HasSubstr("'shape': (2, 3)"));
  std::string second_value(4, '\0');
  put(second_value, 0, -2.5F);
  EXPECT_EQ(npy.substr(132, 4), second_value);
  EXPECT_EQ(npy.size(), 128 + 6 * 4);
}

TEST(Export, PngShowsTheLineWhateverItsOffset) {
  Radargram line = noise({40, 30}, 1000);
  for (float& value : line.values) value += 1e6;
  const Radargram picture = Opened("a.png", exported(StoredTraces(line), "png")).radargram();
  ASSERT_EQ(std::pair(picture.traces, picture.samples), std::pair(40, 30));
  EXPECT_GT(correlation(picture.values, line.values), 0.99);
  EXPECT_EQ(Opened("b.png", exported(StoredTraces(Radargram::zeros(40'000, 4)), "png")).info().traces, 20'000);
}

TEST(Export, WhatCannotBeWrittenIsRefused) {
  const StoredTraces picture(Radargram::zeros(4, 4, {.timed = false}), Acquisition::picture);
  EXPECT_THAT(formats::export_whole(picture, "dzt").error().cause, HasSubstr("time window"));
  EXPECT_THAT(formats::export_whole(picture, "tiff").error().cause, HasSubstr(".npy"));
}

}  // namespace
}  // namespace rootecho::testing
