#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "project/project.hpp"

/// A saved project: a JSON document, alone in the browser's store or in a zip with its files.
/// See docs/project-file.md.
namespace rootecho {

inline constexpr std::string_view project_document_name = "rootecho-project.json";

[[nodiscard]] std::string project_document(const Project& project);
[[nodiscard]] Result<Project> project_from_document(std::string_view document);

/// Each file that the project refers to, once.
[[nodiscard]] std::vector<FileRef> files_of(const Project& project);

struct PackedProject {
  std::string document;
  /// Each with the name it has in the zip as its path.
  std::vector<FileRef> members;
};

[[nodiscard]] PackedProject packed(Project project);

/// The document among the files that came out of a zip or folder, if they are a saved project.
[[nodiscard]] const FileRef* find_project_document(std::span<const FileRef> members);

/// The project of that document, referring to the members.
[[nodiscard]] Result<Project> unpacked(std::string_view document, std::span<const FileRef> members);

}  // namespace rootecho
