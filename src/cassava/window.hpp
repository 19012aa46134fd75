#pragma once

#include <string>
#include <vector>

#include "cassava/plants.hpp"
#include "radargram/text.hpp"

/// The part of a stack around one plant, and the list of what is measured in it.
namespace rootecho::cassava {

/// One value for each column of the window.
using Profile = Eigen::Array<float, plant_window_columns, 1>;
using Lines = Eigen::Array<float, plant_window_columns, Eigen::Dynamic>;

/// A plant's window in successive slices, side by side. Indexed (column, slice * rows + row).
struct Block {
  int rows = 0;
  Lines values;

  [[nodiscard]] int slices() const { return static_cast<int>(values.cols()) / rows; }
  [[nodiscard]] auto slice(int index) const { return values.middleCols(Eigen::Index{index} * rows, rows); }
  [[nodiscard]] auto line(int slice, int row) const { return values.col(Eigen::Index{slice} * rows + row); }
};

[[nodiscard]] Block cut_block(const Stack& stack, int column, SliceRange slices);
/// Each line less its mean.
[[nodiscard]] Block without_layers(Block block);

/// The mean of the lines. Summing line by line is vectorised in WASM too, which Eigen's own means are not.
template <class Expression>
[[nodiscard]] auto mean_line(const Expression& lines) {
  using Sum = Eigen::Array<float, Expression::RowsAtCompileTime, 1>;
  Sum sum = Sum::Zero(lines.rows());
  for (Eigen::Index line = 0; line < lines.cols(); ++line) sum += lines.col(line);
  return Sum(sum / static_cast<float>(lines.cols()));
}

template <class Expression>
[[nodiscard]] float mean_of(const Expression& lines) {
  return mean_line(lines).mean();
}

/// Values and, where they are wanted, their names. The same code gives both, so that they cannot fall out of step.
struct Measures {
  bool named = false;
  std::vector<float> values;
  std::vector<std::string> names;

  template <class... Arguments>
  void add(double value, std::format_string<Arguments...> name, Arguments&&... arguments) {
    values.push_back(static_cast<float>(value));
    if (named) names.push_back(text(name, std::forward<Arguments>(arguments)...));
  }
};

}  // namespace rootecho::cassava
