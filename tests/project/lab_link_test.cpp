#include "project/lab_link.hpp"

#include <gmock/gmock.h>

#include "radargram/random.hpp"

namespace rootecho {
namespace {

using ::testing::HasSubstr;
using enum LabLink::Kind;

constexpr int lesson_count = 6;

const Scene garden{.name = "Wurzeln über Rohren",
                   .soil = {.permittivity = 9, .layers = {{}}},
                   .targets = {{}, {Substance::metal, 0.512, 0.2, 0.01}, {Substance::root, 1.7, 0.35, 0.015, 25}},
                   .instrument = {.noise = 0.001}};

Result<std::optional<LabLink>> read(std::string_view fragment) { return read_link(fragment, lesson_count); }

TEST(LabLink, BringsBackTheSceneInFewCharacters) {
  for (const LabLink::Kind kind : {scene, quiz}) {
    const std::string fragment = fragment_of({kind, garden});
    EXPECT_LT(fragment.size(), 300);
    EXPECT_EQ(fragment.find_first_of("+/.%"), std::string::npos);
    EXPECT_EQ(read(fragment).value()->kind, kind);
    EXPECT_EQ(scene_to_json(read(fragment).value()->scene), scene_to_json(garden));
  }
}

TEST(LabLink, AQuizDoesNotOpenAsAScene) {
  EXPECT_FALSE(read("scene" + fragment_of({quiz, garden}).substr(std::string_view("quiz").size())));
}

TEST(LabLink, LessonsAndGeneratedQuizzesCanBeTyped) {
  EXPECT_EQ(fragment_of({.kind = quiz, .code = QuizCode{QuizLevel::hard, 42}}), "quiz=hard.42");
  EXPECT_EQ(read("Quiz=Medium.42").value()->code->level, QuizLevel::medium);
  EXPECT_EQ(read("lesson=6").value()->lesson, 5);
  EXPECT_FALSE(read("elsewhere").value());
  EXPECT_THAT(read("lesson=7").error().cause, HasSubstr("from 1 to 6"));
  for (const char* wrong : {"quiz=easy.", "quiz=easy.-1", "quiz=easy.99999999999", "quiz=odd.1", "quiz", "scene="})
    EXPECT_FALSE(read(wrong)) << wrong;
}

TEST(LabLink, ACutLinkNeverGivesAnotherScene) {
  const std::string whole = fragment_of({quiz, garden});
  for (std::size_t length = whole.find('='); length < whole.size(); ++length) {
    if (const auto link = read(whole.substr(0, length)))
      EXPECT_EQ(scene_to_json((*link)->scene), scene_to_json(garden));
  }
}

TEST(LabLink, ADamagedLinkIsRefusedOrValid) {
  Random random(1);
  for (int trial = 0; trial < 200; ++trial) {
    std::string damaged = fragment_of({scene, garden});
    damaged[random.integer(6, static_cast<int>(damaged.size()) - 1)] = static_cast<char>(random.integer('A', 'Z'));
    if (const auto link = read(damaged)) EXPECT_TRUE(check((*link)->scene));
  }
}

}  // namespace
}  // namespace rootecho
