// Layout tables, and the sample tree.
#include "ui/shell/opening.hpp"

#include <algorithm>
#include <ranges>

#include "project/requests/survey.hpp"
#include "project/requests/tree_simulation.hpp"
#include "radargram/text.hpp"
#include "ui/kit/format.hpp"
#include "ui/map/editor.hpp"
#include "ui/platform/page.hpp"

namespace rootecho::ui {
namespace {

/// A second survey whose table names no tree would lie on top of the first, so it is named after its folder.
std::string spare_tree_name(const Project& project, const Layout& layout, bool one_of_several) {
  const auto taken = [&](const std::string& name) {
    return std::ranges::any_of(project.lines,
                               [&](const Line& line) { return line.tree == name && !line.placements.empty(); });
  };
  if (!one_of_several && !taken("")) return {};
  std::string name(file_name(folder_of(layout.file)));
  for (int number = 2; name.empty() || taken(name); ++number) name = text("tree {}", number);
  return name;
}

/// Where lines came with the table, it places only those.
std::vector<Error> place(Project& project, Layout layout, const std::vector<int>& new_ids, bool one_of_several) {
  if (new_ids.empty()) return apply_layout(project, layout, PathMatch::ending);
  const std::string spare = spare_tree_name(project, layout, one_of_several);
  for (LayoutRow& row : layout.rows) {
    if (row.tree.empty()) row.tree = spare;
  }
  const auto first_new = std::ranges::find(project.lines, new_ids.front(), &Line::id);
  const std::vector<Line> earlier(project.lines.begin(), first_new);
  project.lines.erase(project.lines.begin(), first_new);
  std::vector<Error> errors = apply_layout(project, layout, PathMatch::ending);
  project.lines.insert(project.lines.begin(), earlier.begin(), earlier.end());
  return errors;
}

void tell_first_few(App& app, const std::vector<Error>& errors) {
  constexpr std::size_t most_told = 3;
  for (const Error& error : errors | std::views::take(most_told)) app.tell(error);
  if (errors.size() > most_told) {
    app.tell(Tone::warning, text("{} could not be used either.", counted(errors.size() - most_told, "more row")));
  }
}

Job open_sample_tree(App& app) {
  auto made = co_await ask(app.engine, SimulateTree{});
  if (!made) co_return failure(made);
  std::erase_if(*made, [](const OutputFile& file) { return file.name == "truth.csv"; });
  auto files = co_await page::store(*made);
  if (!files) co_return failure(files);
  app.open(std::move(*files));
  co_return Result<void>();
}

const Registered<Sample> sample{{"Roots of a tree", "Eight simulated rings, mapped", "tree-deciduous", 20,
                                 [](App& app) { app.run("Simulating a tree", open_sample_tree(app)); }}};

}  // namespace

Job open_with_layouts(App& app, std::vector<FileRef> layouts, std::vector<FileRef> files) {
  std::vector<int> new_ids;
  if (!files.empty()) new_ids = co_await add_lines(app, std::move(files));
  if (!new_ids.empty()) app.select(new_ids.front());
  app.place.workspace = "Map";
  std::vector<Error> errors;
  for (const FileRef& file : layouts) {
    const Result<Layout> layout = co_await ask(app.engine, ReadLayout{file}, {Urgency::interactive});
    if (!layout) {
      errors.push_back(failure(layout, file.path).error());
      continue;
    }
    app.edit([&](Project& project) { errors.append_range(place(project, *layout, new_ids, layouts.size() > 1)); });
  }
  tell_first_few(app, errors);
  co_return Result<void>();
}

}  // namespace rootecho::ui
