#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/line.hpp"

namespace rootecho {

/// How the values of a stage are to be coloured.
enum class Shading {
  /// From -1 to 1, like a radargram.
  amplitude,
  /// From 0 to 1, like a mask or a count of votes.
  strength,
  /// Whole numbers that name regions, with 0 for none.
  labels
};

/// One step of a method, as a picture.
struct Stage {
  std::string title;
  std::string sentence;
  int columns = 0;
  int rows = 0;
  /// Column after column.
  std::vector<float> values;
  Shading shading = Shading::strength;
  /// The part of the file that the picture shows; empty for one of something else, such as an accumulator.
  std::optional<Box> extent;
  /// What the axes are, where there is no extent.
  std::string across;
  std::string down;
  /// To be drawn over the picture, in its own columns and rows. One point alone is a dot.
  std::vector<std::vector<GridPoint>> marks;
};

/// How a method arrives at its targets, step by step. Of a long line, it shows the first section.
struct ExplainMethod {
  static constexpr std::string_view name = "explain_method";
  using Reply = std::vector<Stage>;
  LineRef line;
  Method method = Method::automatic;
};

}  // namespace rootecho
