#include "project/project.hpp"

#include <algorithm>
#include <utility>

#include "project/layout.hpp"

namespace rootecho {

const Line* find_line(const Project& project, int id) {
  const auto found = std::ranges::find(project.lines, id, &Line::id);
  return found == project.lines.end() ? nullptr : &*found;
}

Line* find_line(Project& project, int id) { return const_cast<Line*>(find_line(std::as_const(project), id)); }

LineRef line_ref(const Project& project, const Line& line) {
  return {line.files, line.channel, line.recipe.value_or(project.recipe), merged(line.settings, project.settings),
          is_closed_ring(line)};
}

int add_line(Project& project, FileGroup files, int channel) {
  project.lines.push_back({.id = ++project.last_line_id, .files = std::move(files), .channel = channel});
  return project.last_line_id;
}

}  // namespace rootecho
