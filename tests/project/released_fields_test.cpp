// Holds the promise that a saved project opens whole in every later version.
#include <filesystem>
#include <fstream>
#include <string>

#include <gmock/gmock.h>

#include "project/json.hpp"
#include "project/project_file.hpp"
#include "support/data_paths.hpp"

namespace rootecho {
namespace {

const std::filesystem::path released = testing::source_path("tests/data/project-fields");

/// Gives every field, however deep, a value of its own.
template <class Value>
void fill(Value& value, int& count) {
  if constexpr (is_instance_of<Value, std::optional>) {
    fill(value.emplace(), count);
  } else if constexpr (is_instance_of<Value, std::vector>) {
    fill(value.emplace_back(), count);
  } else if constexpr (std::is_enum_v<Value>) {
    value = magic_enum::enum_values<Value>().back();
  } else if constexpr (PlainStruct<Value>) {
    boost::pfr::for_each_field(value, [&](auto& field) { fill(field, count); });
  } else if constexpr (std::is_same_v<Value, bool>) {
    value = !value;
  } else if constexpr (std::is_arithmetic_v<Value>) {
    value = ++count;
  } else {
    value = std::to_string(++count);
  }
}

Json json_at(const std::filesystem::path& path) {
  std::ifstream file(path);
  return Json::parse(file, nullptr, false);
}

TEST(ReleasedProjects, ChangedFieldsNeedANewVersion) {
  Project project;
  int count = 0;
  fill(project, count);
  const Json document = Json::parse(project_document(project));
  const std::string name = text("version-{}.json", document["rootecho_project_version"].get<int>());
  EXPECT_TRUE(document == json_at(released / name)) << "Raise the version, and keep this as its file:\n" << document;
}

TEST(ReleasedProjects, KeepEveryValue) {
  for (const auto& file : std::filesystem::directory_iterator(released)) {
    const Json saved = json_at(file);
    const auto project = project_from_document(saved.dump());
    ASSERT_TRUE(project) << project.error().message();
    const Json before = saved["project"].flatten(), after = as_json(*project).flatten();
    for (const auto& [field, value] : before.items()) EXPECT_EQ(after.value(field, Json()), value) << file << field;
  }
}

}  // namespace
}  // namespace rootecho
