#pragma once

#include "ui/kit/buttons.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui::lab {

/// What a method is tried on.
struct Subject {
  Method method = Method::automatic;
  /// The lines of the project, in place of the lab's scene.
  bool own_lines = false;

  void draw(App& app) {
    if (int source = own_lines ? 1 : 0; segmented("Source", source, {"The lab's scene", "My lines"})) {
      own_lines = source == 1;
    }
    choice("Method", method, {"Automatic", "Segmentation", "Symmetry", "Randomised Hough", "Sliding window"});
    const std::vector<Line>& lines = app.project().lines;
    if (!own_lines || lines.size() < 2) return;
    std::vector<std::string> names;
    names.reserve(lines.size());
    for (const Line& line : lines) names.push_back(ui::name_of(app.project(), line));
    int chosen = static_cast<int>(std::ranges::find(lines, app.place.line_id, &Line::id) - lines.begin());
    if (choice("Showing", chosen, names)) app.select(lines[chosen].id);
  }
};

inline void draw_no_lines(const ImRect& area) {
  const Panel panel("no lines", area);
  empty_state("folder-open", "No line is open", "Open a radar file or a sample, then come back to the lab.");
}

}  // namespace rootecho::ui::lab
