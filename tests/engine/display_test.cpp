#include "project/requests/display.hpp"

#include <gmock/gmock.h>

#include "support/data_paths.hpp"
#include "support/lines.hpp"
#include "support/test_engine.hpp"

namespace rootecho::testing {
namespace {

using ::testing::HasSubstr;

LineRef simulated_line(std::string recipe) {
  return {.files = {disk_file(source_path("tests/data/simulated/mixed-1.DZT"))}, .recipe = std::move(recipe)};
}

TEST(Display, DescribesALineWithItsChosenValues) {
  TestEngine engine;
  const auto raw = value_of(engine.answer(DescribeLine{simulated_line("none")}));
  const auto automatic = value_of(engine.answer(DescribeLine{simulated_line("auto")}));
  EXPECT_EQ(raw.samples, 512);
  EXPECT_EQ(raw.time_zero_ns, automatic.time_zero_ns);
  EXPECT_EQ(automatic.samples + automatic.axes.origin.sample, 512);
  EXPECT_THAT(automatic.steps,
              ::testing::MatchesRegex("dewow:[0-9.]+,timezero:[0-9.]+,background:median:14,bandpass:.*"));
  EXPECT_THAT(engine.answer(DescribeLine{simulated_line("blur")}).error().message(), HasSubstr("mixed-1.DZT"));
}

TEST(Display, AStridedTileHoldsTheLinesOwnColumns) {
  TestEngine engine;
  const LineRef line = simulated_line("auto,stolt");
  const auto whole = value_of(engine.answer(ReadTile{line, 0, 1000, 1}));
  const auto strided = value_of(engine.answer(ReadTile{line, 3, 1000, 7}));
  ASSERT_EQ(whole.columns, 151);
  ASSERT_EQ(strided.columns, 22);
  for (int column = 0; column < strided.columns; ++column) {
    EXPECT_EQ(strided.values[column * whole.samples + 200], whole.values[(3 + 7 * column) * whole.samples + 200]);
  }
  EXPECT_EQ(engine.answer(ReadTile{line, 151, 10, 1})->columns, 0);
}

TEST(Display, TheSpectrumShowsABandPass) {
  TestEngine engine;
  const auto level_at = [&](const char* recipe, double frequency_mhz) {
    const auto spectrum = value_of(engine.answer(LineSpectrum{simulated_line(recipe)}));
    return spectrum.decibels.at(std::lround(frequency_mhz / spectrum.step_mhz));
  };
  EXPECT_GT(level_at("none", 950), -1);
  EXPECT_LT(level_at("bandpass:200-500", 950), -15);
}

}  // namespace
}  // namespace rootecho::testing
