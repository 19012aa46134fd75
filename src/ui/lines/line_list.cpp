#include "ui/lines/line_list.hpp"

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"
#include "ui/kit/format.hpp"
#include "ui/lines/review.hpp"
#include "ui/shell/workspace.hpp"

namespace rootecho::ui {
namespace {

std::string detail_of(const App& app, const Line& line) {
  const Analysis::Status& status = app.analysis.status(line.id);
  std::string detail = status.error ? "Failed" : "Waiting…";
  if (status.reply) detail = counted(kept_count(status.reply->findings), "target");
  const std::string_view folder = folder_of(line.files.main.path);
  return folder.empty() ? detail : text("{} · {}", detail, file_name(folder));
}

void remove_line(App& app) {
  const std::vector<Line>& lines = app.project().lines;
  const Line& line = *app.line();
  app.tell(Tone::info, text("Removed {}. Undo brings it back.", name_of(app.project(), line)));
  app.edit(
      [&](Project& project) { std::erase_if(project.lines, [&](const Line& other) { return other.id == line.id; }); });
  if (lines.size() > 1) app.select(&line == &lines.back() ? std::prev(&line)->id : std::next(&line)->id);
}

}  // namespace

void draw_line_list(App& app, ImRect area) {
  const std::vector<Line>& lines = app.project().lines;
  {
    const Panel bar("line tools", cut_top(area, bar_height), toolbar());
    ImGui::Indent(10);
    inline_text(counted(lines.size(), "line"), {.bold = true}, available().GetWidth() - 2 * touch_size);
    same_line(0);
    const ButtonStyle add{.icon = "plus", .look = Look::quiet, .icon_only = true};
    if (auto files = file_button("Add files", Pick::files, add)) app.open(std::move(*files));
    same_line(0);
    if (icon_button("Remove this line", "trash-2")) remove_line(app);
  }
  const Panel panel("lines", area, {.margin = {gap, 0}});
  rows_in_sight(static_cast<int>(lines.size()), list_item_height, [&](int index) {
    const Line& line = lines[index];
    const Scope scope(line.id);
    const std::string detail = detail_of(app, line);
    if (list_item(name_of(app.project(), line), {.detail = detail, .selected = line.id == app.place.line_id})) {
      app.select(line.id);
      // Where the list hides the picture, choosing a line goes back to that.
      if (area.GetWidth() >= ImGui::GetIO().DisplaySize.x) app.place.left_open = false;
    }
  });
}

}  // namespace rootecho::ui
