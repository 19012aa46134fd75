#include <gmock/gmock.h>

#include "formats/export.hpp"
#include "project/requests/stages.hpp"
#include "project/requests/targets.hpp"
#include "support/data_paths.hpp"
#include "support/lines.hpp"
#include "support/test_engine.hpp"

namespace rootecho::testing {
namespace {

using ::testing::Contains;
using ::testing::Field;

const std::filesystem::path sandbox = source_path("tests/data/simulated/sandbox.DZT");

TEST(Detection, ALongLineGivesEachTargetOnceWhereverItsSectionsMeet) {
  // So many samples make the sections short, and most of them are below the targets.
  const Radargram once = load_line(sandbox);
  constexpr int copies = 5, samples = 4096, period = 110;
  Radargram line = Radargram::zeros(copies * period, samples, once.axes, once.antenna);
  for (int column = 0; column < line.traces; ++column) {
    std::ranges::copy(once.trace(column % period), line.trace(column).begin());
  }
  TestEngine engine;
  const FileRef file = engine.files.add("long.dzt", value_of(formats::export_whole(StoredTraces(line), "dzt")));
  const Findings findings = value_of(engine.answer(FindTargets{{{file}}, {.refine = false}})).findings;
  ASSERT_EQ(findings.targets.size(), 3 * copies);
  for (int index = 0; index < 3 * copies; ++index) {
    const int copy = index / 3;
    EXPECT_NEAR(findings.targets[index].position_m.value_or(0), 2.2 * copy + 0.6 + 0.5 * (index % 3), 0.01);
  }
}

TEST(Detection, EachClassicalMethodShowsItsSteps) {
  TestEngine engine;
  for (const auto& [method, title] :
       {std::pair{Method::automatic, "Focusing"}, {Method::symmetry, "Symmetry test"}, {Method::rht, "Accumulator"}}) {
    const std::vector<Stage> stages = value_of(engine.answer(ExplainMethod{{disk_group(sandbox)}, method}));
    EXPECT_THAT(stages, Contains(Field(&Stage::title, title)));
    EXPECT_EQ(stages.back().marks.size(), 3);
    for (const Stage& stage : stages) {
      EXPECT_EQ(std::ssize(stage.values), stage.columns * stage.rows) << stage.title;
      EXPECT_GT(std::ranges::max(stage.values), 0) << stage.title;
    }
  }
}

TEST(Detection, ATapOutsideTheLineIsRefused) {
  TestEngine engine;
  EXPECT_NEAR(value_of(engine.answer(SnapToApex{{disk_group(sandbox)}, {33, 270}})).apex.trace, 30, 0.5);
  EXPECT_FALSE(engine.answer(SnapToApex{{disk_group(sandbox)}, {1e12, 270}}));
}

}  // namespace
}  // namespace rootecho::testing
