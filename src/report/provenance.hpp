#pragma once

#include <span>
#include <string>

#include "project/requests/study.hpp"

namespace rootecho::report {

/// The version, and the SHA-256 of each model.
[[nodiscard]] std::string program_identity();

/// As JSON: the program, each input with its SHA-256, and all that the user chose or edited. It holds no date.
[[nodiscard]] std::string provenance(const Project& project, std::span<const FileDigest> digests);

/// A paragraph for a paper.
[[nodiscard]] std::string methods(const Project& project, std::span<const TreeMap> maps, const StudyResults& results);

}  // namespace rootecho::report
