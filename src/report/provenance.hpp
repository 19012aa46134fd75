#pragma once

#include <span>
#include <string>

#include "project/requests/study.hpp"

namespace rootecho::report {

/// The program, each model and input with its SHA-256, and all that the user chose or edited. It holds no date and no
/// folder above the files' own, so the same work has the same record anywhere.
struct Provenance {
  /// The version and the start of the record's SHA-256, as in "0.1.0-3fa9c1d2e4b5".
  std::string id;
  /// Short enough for a table's cell.
  std::string summary;
  /// The record as JSON, to read and to embed. The second is ASCII.
  std::string indented;
  std::string one_line;
};

/// Of the placed lines and their trees.
[[nodiscard]] Provenance provenance_of(const Project& project, std::span<const FileDigest> digests);

/// A paragraph for a paper.
[[nodiscard]] std::string methods(const Project& project, std::span<const TreeMap> maps, const StudyResults& results);

}  // namespace rootecho::report
