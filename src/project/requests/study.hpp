#pragma once

#include <string_view>
#include <vector>

#include "project/drawing.hpp"
#include "project/project.hpp"
#include "project/study_results.hpp"
#include "project/tree_map.hpp"

namespace rootecho {

/// A table with a `tree` column. Only the columns and records of the reply are filled.
struct ReadTreeColumns {
  static constexpr std::string_view name = "read_tree_columns";
  using Reply = Study;
  FileRef file;
};

struct ReadWeighings {
  static constexpr std::string_view name = "read_weighings";
  using Reply = std::vector<Weighing>;
  FileRef file;
};

/// SHA-256, in hexadecimal.
struct HashFile {
  static constexpr std::string_view name = "hash_file";
  using Reply = std::string;
  FileRef file;
};

/// A SHA-256 of the content of a line's files and of `choices`. It does not depend on where the files lie.
struct FingerprintLine {
  static constexpr std::string_view name = "fingerprint_line";
  using Reply = std::string;
  FileGroup files;
  std::string choices;
};

struct InspectLine {
  static constexpr std::string_view name = "inspect_line";
  using Reply = Inspection;
  struct Echo {
    int target_id = 0;
    GridPoint apex;
  };
  int id = 0;
  LineRef line;
  /// Without one, no echo is measured.
  std::optional<double> velocity_m_per_ns;
  std::vector<Echo> echoes;
};

/// It reads no file.
struct SummariseStudy {
  static constexpr std::string_view name = "summarise_study";
  using Reply = StudyResults;
  Project project;
  std::vector<TreeMap> maps;
  std::vector<Error> refused;
  std::vector<Inspection> inspections;
};

/// The study's tables and its methods.
struct WriteStudy {
  static constexpr std::string_view name = "write_study";
  using Reply = std::vector<OutputFile>;
  Study study;
  StudyResults results;
};

inline constexpr std::string_view provenance_file_name = "provenance.json";

/// Gives the files back with the project's provenance in each. One called `provenance_file_name` gets the record alone.
struct StampFiles {
  static constexpr std::string_view name = "stamp_files";
  using Reply = std::vector<OutputFile>;
  Project project;
  std::vector<FileDigest> digests;
  std::vector<OutputFile> files;
};

/// Shapes in millimetres from the top left corner.
struct DrawChart {
  static constexpr std::string_view name = "draw_chart";
  using Reply = std::vector<Shape>;
  Chart chart;
  double width_mm = 0;
  double height_mm = 0;
  bool dark = false;
};

/// <stem>.svg, or <stem>.png.
struct WriteChart {
  static constexpr std::string_view name = "write_chart";
  using Reply = OutputFile;
  Chart chart;
  std::string stem;
  bool png = false;
};

}  // namespace rootecho
