#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "radargram/error.hpp"

/// Recipes as values and as text, such as `dewow,background:median,bandpass:200-800,off:agc`: see docs/processing.md.
namespace rootecho {

enum class StepKind {
  time_zero,
  align,
  dc,
  dewow,
  background_mean,
  background_median,
  background_moving,
  background_svd,
  bandpass,
  notch,
  fk,
  despike,
  deconvolve,
  gain_decay,
  gain_power,
  gain_exponential,
  agc,
  envelope,
  stack,
  crop_time,
  crop_traces,
  reverse,
  resample,
  topography,
  stolt,
  kirchhoff,
};

/// Only cleaning steps come before detection: the others change amplitudes, shapes or the grid.
enum class StepFamily { cleaning, amplitude, geometry, migration };

struct Parameter {
  std::string_view label;
  std::string_view unit;
  double low = 0;
  double high = 0;
  bool whole = false;
};

/// An entry of the catalogue.
struct StepInfo {
  StepKind kind;
  StepFamily family;
  /// As written in a recipe.
  std::string_view name;
  std::string_view title;
  std::string_view summary;
  std::vector<Parameter> parameters;
  /// The two parameters are the ends of a range, written `low-high`.
  bool range = false;
};

struct Step {
  StepKind kind = StepKind::dc;
  /// One for each parameter. An empty one is chosen from the data.
  std::vector<std::optional<double>> values;
  bool enabled = true;

  bool operator==(const Step&) const = default;
};

using Recipe = std::vector<Step>;

inline constexpr std::size_t max_recipe_steps = 32;

[[nodiscard]] std::span<const StepInfo> step_catalogue();
[[nodiscard]] const StepInfo& step_info(StepKind kind);

/// With every value left to the data.
[[nodiscard]] Step make_step(StepKind kind);

/// What "auto" stands for on a radar file.
[[nodiscard]] Recipe automatic_recipe();

/// Steps are separated by commas or line ends, and `#` starts a comment. "auto" stands for its steps, "none" for none.
[[nodiscard]] Result<Recipe> parse_recipe(std::string_view words);

/// Names the first value that is out of range.
[[nodiscard]] Result<void> check(const Step& step);

[[nodiscard]] std::string step_text(const Step& step);
[[nodiscard]] std::string recipe_text(const Recipe& recipe);

}  // namespace rootecho
