#include "project/project_file.hpp"

#include <gmock/gmock.h>

namespace rootecho {
namespace {

using ::testing::HasSubstr;

Project two_trees() {
  Project project;
  add_line(project, {.main = {"oak/FILE1.DZT", "a", 10}, .sidecars = {{"oak/FILE1.DZG", "b", 2}}}, 0);
  add_line(project, {.main = {"oak/FILE1.DZT", "a", 10}}, 1);
  add_line(project, {.main = {"elm/FILE1.DZT", "c", 30}}, 0);
  project.site.report.logo = FileRef{"logo.png", "d", 4};
  return project;
}

/// The members as a host gives them after unpacking.
std::vector<FileRef> members_of(const PackedProject& zip) {
  std::vector<FileRef> members{{"job.rootecho/rootecho-project.json", "document", zip.document.size()}};
  for (const FileRef& file : zip.members)
    members.push_back({"job.rootecho/" + file.path, "new " + file.key, file.size});
  return members;
}

TEST(ProjectFile, HoldsEachFileOnceAndFindsThemAgain) {
  const PackedProject zip = packed(two_trees());
  EXPECT_EQ(zip.members.size(), 4U);
  const auto project = unpacked(zip.document, members_of(zip));
  ASSERT_TRUE(project) << project.error().message();
  EXPECT_EQ(project->lines[1].files.main.key, "new a");
  EXPECT_EQ(project->lines[2].files.main.key, "new c");
  EXPECT_EQ(project->lines[2].files.main.path, "elm/FILE1.DZT");
  EXPECT_EQ(project->site.report.logo->key, "new d");
}

TEST(ProjectFile, NamesAMissingMember) {
  const PackedProject zip = packed(two_trees());
  auto members = members_of(zip);
  members.pop_back();
  EXPECT_THAT(unpacked(zip.document, members).error().message(), HasSubstr("job.rootecho: logo.png is missing"));
}

TEST(ProjectFile, RefusesANewerVersionAndOtherJson) {
  EXPECT_THAT(project_from_document(R"({"rootecho_project_version": 99, "new": 1})").error().cause, HasSubstr("newer"));
  EXPECT_THAT(project_from_document("[1]").error().cause, HasSubstr("not a RootEcho project"));
}

}  // namespace
}  // namespace rootecho
