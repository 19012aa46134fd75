#include <gmock/gmock.h>

#include "process/envelope.hpp"
#include "process/migration.hpp"
#include "process/prepared.hpp"
#include "scenes.hpp"
#include "support/data_paths.hpp"

namespace rootecho::testing {
namespace {

using ::testing::HasSubstr;

process::Pipeline pipeline_of(const Radargram& line, std::string_view recipe) {
  auto raw = value_of(process::raw_pipeline(std::make_shared<StoredTraces>(line), {}));
  return value_of(process::extended(std::move(raw), value_of(parse_recipe(recipe))));
}

std::string complaint(std::string_view recipe) {
  const auto steps = parse_recipe(recipe);
  return steps ? "" : steps.error().cause;
}

Step random_step(Random& random) {
  const StepInfo& info = step_catalogue()[random.integer(0, static_cast<int>(step_catalogue().size()) - 1)];
  Step step = make_step(info.kind);
  for (std::size_t index = 0; index < step.values.size(); ++index) {
    const Parameter& limits = info.parameters[index];
    if (random.chance(0.3)) step.values[index] = random.chance(0.5) ? limits.low : limits.high;
  }
  return check(step) ? step : make_step(info.kind);
}

TEST(RecipeText, ReadsWhatPeopleWrite) {
  const auto tidied = [](std::string_view words) { return recipe_text(value_of(parse_recipe(words))); };
  EXPECT_EQ(tidied("# mine\r\n Dewow , background:mean\r\nbandpass: 200 - 800 # wide\noff:agc:5,"),
            "dewow,background,bandpass:200-800,off:agc:5");
  EXPECT_EQ(tidied("crop:-2--1,fk:-3:auto,dewow:1e-2"), "crop:-2--1,fk:-3:auto,dewow:0.01");
  EXPECT_EQ(tidied("auto,stolt"), recipe_text(automatic_recipe()) + ",stolt");
  EXPECT_EQ(tidied(""), "none");
}

TEST(RecipeText, SaysWhatIsWrong) {
  EXPECT_THAT(complaint("dewow,bandpas"), HasSubstr("no step \"bandpas\"; choose from timezero"));
  EXPECT_THAT(complaint("bandpass:low"), HasSubstr("write bandpass:<low, MHz>-<high, MHz>"));
  EXPECT_THAT(complaint("bandpass:800-200"), HasSubstr("lower end first"));
  EXPECT_THAT(complaint("stolt:100"), HasSubstr("from 0.02 to 0.3 m/ns"));
  EXPECT_THAT(complaint("stack:2.5"), HasSubstr("whole number"));
  EXPECT_THAT(complaint("auto,auto,auto,auto,auto,auto,auto"), HasSubstr("more than 32 steps"));
  for (const char* words : {"dc:1", "agc:nan", "gain:wild", ":", "off:"}) EXPECT_NE(complaint(words), "") << words;
}

TEST(Pipeline, NoOrderOfStepsGivesNanOrInfinity) {
  Random random(7);
  int finished = 0;
  for (int trial = 0; trial < 150; ++trial) {
    Recipe steps(random.integer(1, 7));
    for (Step& step : steps) step = random_step(random);
    const std::string words = recipe_text(steps);
    ASSERT_EQ(value_of(parse_recipe(words)), steps);
    Radargram line = noise(random.integer(1, 20), random.integer(1, random.chance(0.2) ? 4 : 60), trial);
    const float scale = std::array{0.0F, 1e-30F, 1.0F, 1e15F}[trial % 4];
    for (float& value : line.values) value *= scale;
    const auto result = process::processed(line, words);
    if (!result) continue;
    ++finished;
    ASSERT_TRUE(std::ranges::all_of(result->values, [](float value) { return std::isfinite(value); })) << words;
  }
  EXPECT_GT(finished, 90);
}

TEST(Pipeline, NoStepOverflowsWhenRepeated) {
  Radargram line = noise(5, 40);
  for (float& value : line.values) value *= 1e15F;
  for (const char* step :
       {"gain:exponential:100", "gain:power:5", "deconvolve:0.01", "kirchhoff:0.02", "dewow", "agc"}) {
    std::string words;
    for (std::size_t count = 0; count < max_recipe_steps; ++count) words += step + std::string(",");
    EXPECT_TRUE(std::ranges::all_of(after(line, words).values, [](float value) { return std::isfinite(value); }))
        << step;
  }
}

TEST(Pipeline, LinearStepsAreLinear) {
  const Radargram first = noise(21, 70, 1), second = noise(21, 70, 2);
  Radargram sum = first;
  for (std::size_t index = 0; index < sum.values.size(); ++index) sum.values[index] += 2 * second.values[index];
  for (const char* recipe :
       {"dc", "dewow", "background", "background:moving", "bandpass", "notch:700", "fk", "gain:power",
        "gain:exponential", "stack", "resample:0.03", "topography:0.1:0.1", "stolt", "kirchhoff"}) {
    std::vector<float> expected = after(first, recipe).values;
    const std::vector<float> other = after(second, recipe).values;
    for (std::size_t index = 0; index < expected.size(); ++index) expected[index] += 2 * other[index];
    EXPECT_LT(largest_difference(after(sum, recipe).values, expected), 1e-4 * rms(expected)) << recipe;
  }
}

TEST(Pipeline, WrittenOutValuesGiveTheSameLine) {
  const Radargram line = load_line(source_path("tests/data/simulated/mixed-2.DZT"));
  const process::Pipeline automatic = pipeline_of(line, "auto,agc,stolt");
  EXPECT_THAT(recipe_text(automatic.steps), ::testing::Not(HasSubstr("auto")));
  EXPECT_EQ(whole_line(*pipeline_of(line, recipe_text(automatic.steps)).traces).values,
            whole_line(*automatic.traces).values);
}

TEST(Pipeline, ALongLineHasNoSeamsAndAnyColumnIsTheSameOnItsOwn) {
  const auto pipeline = pipeline_of(noise(3, 64), "stolt");
  ASSERT_EQ(pipeline.traces->block_traces(), 3);
  Radargram line = line_of(9000, 64, [](double x, double t) { return point_echo(std::fmod(x, 0.5), t, 0.25, 3); });
  const auto migrated = pipeline_of(line, "stolt:0.1").traces;
  ASSERT_LT(migrated->block_traces(), line.traces);
  const Radargram in_blocks = whole_line(*migrated);
  EXPECT_LT(largest_difference(in_blocks.values, process::stolt(line, 0.1).values),
            0.03 * std::ranges::max(in_blocks.values));

  const auto chain = pipeline_of(line, "dewow,background:moving:31,reverse,agc").traces;
  const Radargram whole = whole_line(*chain);
  const std::array columns{8999, 0, 17, 824, 8161, 8162, 17};
  Radargram some = Radargram::zeros(columns.size(), whole.samples);
  ASSERT_TRUE(chain->gather(columns, some.values));
  for (int index = 0; index < some.traces; ++index)
    EXPECT_EQ(largest_difference(some.trace(index), whole.trace(columns[index])), 0);
}

TEST(Pipeline, StepsThatNeedDistancesAskForThem) {
  Radargram line = noise(8, 30);
  line.axes.trace_spacing_m.reset();
  for (const char* recipe : {"stolt", "kirchhoff", "fk", "resample"}) {
    EXPECT_THAT(process::processed(line, recipe).error().cause, HasSubstr("give a trace spacing"));
  }
}

TEST(Prepared, TellsAGatherFromALineOverASlope) {
  const auto acquisition_of = [](auto value) {
    return value_of(process::prepare(line_of(60, 400, value))).acquisition;
  };
  const auto later = [](double x_m, double time_ns) { return ricker(time_ns - 4 - 20 * x_m); };
  const auto parting = [&](double x_m, double time_ns) { return later(x_m, time_ns) / std::pow(0.3 + x_m, 2); };
  EXPECT_EQ(acquisition_of(later), Acquisition::profile);
  EXPECT_EQ(acquisition_of(parting), Acquisition::gather);
  EXPECT_EQ(acquisition_of([&](double x_m, double time_ns) { return parting(1.2 - x_m, time_ns); }),
            Acquisition::gather);
}

TEST(Prepared, ALineWithoutItsDirectWaveStartsWhereItsSilenceEnds) {
  const Radargram line =
      line_of(60, 400, [](double x_m, double time_ns) { return std::sin(9 * x_m) * ricker(time_ns - 12); });
  const process::Prepared prepared = value_of(process::prepare(line));
  EXPECT_EQ(prepared.direct_wave_ns, std::nullopt);
  EXPECT_NEAR(prepared.time_zero_ns, 12, 1.2);
}

TEST(Prepared, FindsTimeZeroAndFrequencyOfSimulatedLines) {
  const Table scenes = plain_table(source_path("tests/data/simulated/scenes.csv"));
  for (std::size_t row = 0; row < scenes.rows.size(); ++row) {
    const std::string file(scenes.cell(row, "file"));
    const double frequency_mhz = *scenes.number(row, "frequency_mhz"), period_ns = 1000 / frequency_mhz;
    const Settings settings{.antenna_separation_m = *scenes.number(row, "antenna_separation_m")};
    const auto line =
        value_of(process::prepare(load_line(source_path("tests/data/simulated") / file), "auto", settings));
    // The soil's permittivity is not given. A ringing instrument delays the envelope of every arrival alike.
    const double tolerance = *scenes.number(row, "instrument") > 0 ? 0.14 : 0.07;
    EXPECT_NEAR(line.time_zero_ns / period_ns, std::numbers::sqrt2, tolerance) << file;
    EXPECT_NEAR(*line.cleaned.antenna.frequency_mhz / frequency_mhz, 1.05, 0.2) << file;
    EXPECT_EQ(line.cleaned.axes.start_ns, -line.time_zero_ns);
  }
}

TEST(Prepared, KeepsTheGridAndLosesTheDirectWaveWhateverTheRecipe) {
  const Radargram line =
      line_of(101, 256, [](double x, double t) { return 700 + 20 * ricker(t - 4) + point_echo(x, t - 4, 1, 8); });
  for (const char* recipe : {"none", "auto", "timezero:trace,reverse,stack:4,gain:power,stolt,envelope"}) {
    const auto prepared = value_of(process::prepare(StoredTraces(line), 30, 500, recipe, {}));
    ASSERT_EQ(prepared.cleaned.traces, 71) << recipe;
    ASSERT_EQ(prepared.cleaned.samples, 256) << recipe;
    EXPECT_EQ(prepared.cleaned.axes.in_file(20, 0).trace, 50);
    EXPECT_NEAR(prepared.cleaned.axes.time_ns(peak_index(process::envelope(prepared.cleaned.trace(20)))), 8, 0.11)
        << recipe;
    EXPECT_NEAR(prepared.raw.at(0, 40), 20, 0.3) << recipe;
  }
  EXPECT_EQ(process::prepare(line, "timezero:3")->time_zero_ns, 3);
  EXPECT_EQ(process::prepare(line, "timezero:3", {.time_zero_ns = 2})->time_zero_ns, 2);
}

TEST(Prepared, ALineThatWasProcessedAlreadyKeepsItsTimes) {
  const Radargram once =
      value_of(process::processed(load_line(source_path("tests/data/simulated/mixed-1.DZT")), "auto"));
  const auto again = value_of(process::prepare(once));
  EXPECT_FALSE(again.direct_wave_ns);
  EXPECT_EQ(again.cleaned.axes.start_ns, once.axes.start_ns);
}

}  // namespace
}  // namespace rootecho::testing
