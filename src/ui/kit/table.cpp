#include "ui/kit/table.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "radargram/text.hpp"
#include "ui/kit/buttons.hpp"

namespace rootecho::ui {
namespace {

using Cells = std::function<Cell(int, int)>;

struct Sorting {
  int column = -1;
  bool descending = false;
};

ImRect cell_area(const ImRect& row, const std::vector<Column>& columns, int column) {
  const auto weight_before = [&](std::size_t end) {
    return std::transform_reduce(columns.begin(), columns.begin() + end, 0.0F, std::plus(),
                                 std::mem_fn(&Column::weight));
  };
  // The right margin leaves room for the scroll mark.
  const float per_weight = (row.GetWidth() - 1.5F * gap) / weight_before(columns.size());
  const float left = row.Min.x + gap / 2;
  return {left + weight_before(column) * per_weight, row.Min.y, left + weight_before(column + 1) * per_weight,
          row.Max.y};
}

Sorting draw_titles(const std::vector<Column>& columns) {
  ImGuiStorage& storage = *ImGui::GetStateStorage();
  Sorting sorting{storage.GetInt(id_of("sorted by"), -1), storage.GetBool(id_of("descending"))};
  const ImRect row = reserve(touch_size);
  canvas().AddLine(row.GetBL() - ImVec2(0, 1), row.Max - ImVec2(0, 1), theme().line);
  for (int index = 0; index < std::ssize(columns); ++index) {
    const Column& column = columns[index];
    ImRect area = cell_area(row, columns, index);
    if (pressable(area, {controls::Role::button, "Sort by " + column.title}).pressed) {
      sorting = {index, sorting.column == index && !sorting.descending};
    }
    const bool sorted = sorting.column == index;
    const std::string remark = column.unit + (sorted ? (sorting.descending ? " ↓" : " ↑") : "");
    const ImVec2 alignment = column.words ? align::left : align::right;
    area = inset(area, gap / 2, 6);
    paint_text(cut_top(area, 16), column.title, {small_type, sorted ? theme().accent : theme().text, true}, alignment);
    paint_text(area, trimmed(remark), caption(), alignment);
  }
  storage.SetInt(id_of("sorted by"), sorting.column);
  storage.SetBool(id_of("descending"), sorting.descending);
  return sorting;
}

std::vector<int> row_order(int row_count, const Cells& cell, const Sorting& sorting) {
  std::vector<int> order(row_count);
  std::iota(order.begin(), order.end(), 0);
  if (sorting.column < 0) return order;
  std::vector<Cell> keys;
  keys.reserve(row_count);
  for (const int row : order) keys.push_back(cell(row, sorting.column));
  std::ranges::stable_sort(order, [&](int first, int second) {
    if (keys[first].number.has_value() != keys[second].number.has_value()) return keys[first].number.has_value();
    if (sorting.descending) std::swap(first, second);
    return keys[first].number ? keys[first].number < keys[second].number
                              : naturally_before(keys[first].shown, keys[second].shown);
  });
  return order;
}

bool draw_row(std::string_view name, const std::vector<Column>& columns, const Cells& cell, int row, bool selected) {
  const Scope scope(row);
  const ImRect area = reserve(touch_size);
  if (selected) fill(area, faded(theme().accent, 0.15F), rounding);
  controls::Control control{.role = controls::Role::button, .selected = selected};
  for (int column = 0; column < std::ssize(columns); ++column) {
    const Cell content = cell(row, column);
    paint_text(inset(cell_area(area, columns, column), gap / 2, 0), content.shown,
               {body_type - 0.5F, content.colour, column == 0}, columns[column].words ? align::left : align::right);
    if (column == 0) control.label = text("{} {}", name, content.shown);
    if (column > 0) control.value += text("{} {} {}; ", columns[column].title, content.shown, columns[column].unit);
  }
  const Press press = pressable(area, std::move(control));
  paint_feedback(area, press);
  return press.pressed;
}

void follow_selection(const std::vector<int>& order, int selected) {
  int& followed = *ImGui::GetStateStorage()->GetIntRef(id_of("followed"), -1);
  if (std::exchange(followed, selected) == selected || selected < 0) return;
  ImRect row = available();
  row.Min.y += (std::ranges::find(order, selected) - order.begin()) * touch_size;
  row.Max.y = row.Min.y + touch_size;
  ImGui::ScrollToRect(ImGui::GetCurrentWindow(), row,
                      ImGuiScrollFlags_KeepVisibleEdgeY | ImGuiScrollFlags_NoScrollParent);
}

}  // namespace

std::optional<int> table(std::string_view name, const std::vector<Column>& columns, int row_count, const Cells& cell,
                         const TableStyle& style) {
  const Scope scope(name);
  ImGui::PushStyleVarY(ImGuiStyleVar_ItemSpacing, 0);
  const std::vector<int> order = row_order(row_count, cell, draw_titles(columns));
  std::optional<int> tapped;
  {
    std::optional<Panel> body;
    if (style.height > 0) {
      ImRect area = available();
      body.emplace("rows", cut_top(area, style.height - touch_size), PanelStyle{.margin = {0, 0}});
      follow_selection(order, style.selected);
    }
    rows_in_sight(row_count, touch_size, [&](int index) {
      if (draw_row(name, columns, cell, order[index], order[index] == style.selected)) tapped = order[index];
    });
  }
  ImGui::PopStyleVar();
  space();
  return tapped;
}

}  // namespace rootecho::ui
