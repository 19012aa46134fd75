#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "ui/kit/layout.hpp"

namespace rootecho::ui {

struct Column {
  std::string title;
  std::string unit;
  /// Its share of the width.
  float weight = 1;
  /// Words start on the left; numbers end on the right.
  bool words = false;
};

struct Cell {
  std::string shown;
  /// What it sorts by. Cells without one follow, in the order of their words.
  std::optional<double> number;
  /// 0 is the theme's text colour.
  ImU32 colour = 0;
};

struct TableStyle {
  int selected = -1;
  /// With a height the rows scroll under the titles, and follow the selection; 0 lays them all out in the flow.
  float height = 0;
};

/// Rows that sort by a tap on a title. Only those in sight are asked for. Returns the row that was tapped.
/// A row is known to the page as the table's name and its first cell: "Target 3".
std::optional<int> table(std::string_view name, const std::vector<Column>& columns, int row_count,
                         const std::function<Cell(int row, int column)>& cell, const TableStyle& style = {});

}  // namespace rootecho::ui
