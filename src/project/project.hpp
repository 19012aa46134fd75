#pragma once

#include <string>
#include <vector>

#include "project/cassava.hpp"
#include "project/line.hpp"
#include "project/study.hpp"
#include "radargram/units.hpp"

namespace rootecho {

/// Everything the user has given or decided; all else is derived from it.
/// Field names, here and in what it holds, are the keys of the saved file: see docs/projects.md.
struct Project {
  std::string name;
  std::vector<Line> lines;
  int last_line_id = 0;
  std::string recipe = "auto";
  Settings settings;
  Detection detection;
  Units units = Units::metric;
  Site site;
  Study study;
  CassavaTrial cassava;
};

[[nodiscard]] const Line* find_line(const Project& project, int id);
[[nodiscard]] Line* find_line(Project& project, int id);

/// The line with the recipe and settings that apply to it.
[[nodiscard]] LineRef line_ref(const Project& project, const Line& line);

/// Adds a line for one channel of a file, and returns its id.
int add_line(Project& project, FileGroup files, int channel);

}  // namespace rootecho
