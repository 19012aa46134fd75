#pragma once

#include <string>
#include <vector>

#include "project/study_results.hpp"
#include "project/survey_run.hpp"

/// From a study to its files, each with its provenance, for the page and the command line alike.
namespace rootecho {

/// Writes into each file what it was made from. A map's record is of its `tree` only.
[[nodiscard]] Task<Result<std::vector<OutputFile>>> stamped(Transport& engine, Project project,
                                                            std::vector<OutputFile> files,
                                                            std::optional<std::string> tree = {});

/// The tables, methods and provenance.json, and the three comparisons of trees as SVG.
[[nodiscard]] Task<Result<std::vector<OutputFile>>> study_files(Transport& engine, Project project,
                                                                StudyResults results);

/// The files of the survey and of the study; for reinforcement, only trees.csv and provenance.json of the study's.
[[nodiscard]] Task<Result<std::vector<OutputFile>>> all_files(Transport& engine, Project project, Survey survey,
                                                              StudyResults results);

}  // namespace rootecho
