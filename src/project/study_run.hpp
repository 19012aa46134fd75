#pragma once

#include <map>
#include <string>
#include <vector>

#include "project/layout.hpp"
#include "project/study_results.hpp"
#include "project/survey_run.hpp"

/// Setting up a study, and the way from its survey to its results, for the page and the command line alike.
namespace rootecho {

/// Whether a user's table means this tree. Capitals do not matter.
[[nodiscard]] bool names_tree(const std::string& written, const std::string& tree);

/// Empty where the user has given nothing.
[[nodiscard]] std::string own_cell(const Study& study, const std::string& tree, int column);
void set_own_cell(Study& study, const std::string& tree, int column, std::string words);
/// Gives the column's index; one with that name already is kept.
int add_own_column(Study& study, const std::string& name);
void remove_own_column(Study& study, int column);
/// Takes over the columns and records of `added`. Gives the trees that it names and no line does.
[[nodiscard]] std::vector<std::string> add_own_columns(Project& project, const Study& added);

/// The folder that holds all lines, with its last slash; empty if they share none.
[[nodiscard]] std::string_view common_folder(const std::vector<Line>& lines);

/// A CSV file with "layout" in its name.
[[nodiscard]] bool is_layout_path(std::string_view path);

/// Each unplaced line that has no tree takes its folder's name, counted from the folder that holds all lines.
void name_trees_by_folder(Project& project);
/// Channels on one ring would count each root twice. A file that is not placed keeps a line for this channel only, and
/// one that is placed loses its unplaced channels.
void keep_channel(Project& project, int channel);
/// Places each tree's unplaced lines in the order of their files.
[[nodiscard]] Result<void> place_rings(Project& project, const RingPattern& pattern);

/// What one run found for the next, keyed by its request as wire bytes.
using Inspections = std::map<std::string, Inspection>;

/// Without `known`, the radar data are not read: there are then no echo areas, and no word of noise or clipping.
/// `known` must outlive the task.
[[nodiscard]] Task<Result<StudyResults>> run_study(Transport& engine, Project project, Survey survey,
                                                   Inspections* known);

}  // namespace rootecho
