#include <gmock/gmock.h>

#include "project/history.hpp"
#include "project/json.hpp"
#include "project/requests/display.hpp"
#include "project/wire.hpp"

namespace rootecho {
namespace {

Project example_project() {
  Project project{.name = "Oak \"7\"", .settings = {.permittivity = 9.25}};
  add_line(project, {.main = {"ring/a.DZT", "key", 5'000'000'000}}, 1);
  project.lines[0].edits.push_back(
      {.anchor = {10.5, 80}, .review = Review::moved, .curve = PlacedCurve{{11, 82}}, .note = "根"});
  return project;
}

TEST(Values, SurviveTheWire) {
  const Radargram radargram{.traces = 1, .samples = 2, .values = {1.5F, -2}, .axes = {.trace_spacing_m = 0.02}};
  const auto copy = from_wire<Radargram>(to_wire(radargram));
  EXPECT_EQ(copy.values, radargram.values);
  EXPECT_EQ(copy.axes.trace_spacing_m, 0.02);
}

TEST(Values, SurviveJson) {
  Project copy;
  ASSERT_TRUE(read_json(*parse_json(json_text(as_json(example_project()))), copy));
  EXPECT_EQ(to_wire(copy), to_wire(example_project()));
}

TEST(Values, BadJsonNamesTheField) {
  Project project;
  EXPECT_EQ(read_json(*parse_json(R"({"lines": [{"channel": "one"}]})"), project).error().cause,
            "lines[0].channel must be a whole number.");
  EXPECT_THAT(read_json(*parse_json(R"({"settings": {"permitivity": 4}})"), project).error().cause,
              ::testing::HasSubstr("settings has an unknown field 'permitivity'"));
}

TEST(Settings, ALinesOwnLengthReplacesTheProjectsSpacing) {
  const Settings settings = merged({.line_length_m = 4}, {.permittivity = 6, .trace_spacing_m = 0.01});
  EXPECT_EQ(settings.permittivity, 6);
  EXPECT_EQ(settings.trace_spacing_m, std::nullopt);
}

TEST(History, AGestureUndoesAsOneStep) {
  History history;
  history.commit({.name = "O"}, "typing");
  history.commit({.name = "Oak"}, "typing");
  history.commit({.name = "Oak"});
  history.undo();
  EXPECT_EQ(history.project().name, "");
  EXPECT_FALSE(history.can_undo());
  history.redo();
  EXPECT_EQ(history.project().name, "Oak");
}

}  // namespace
}  // namespace rootecho
