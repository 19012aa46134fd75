#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "process/stage.hpp"
#include "process/traits.hpp"
#include "project/recipe.hpp"

namespace rootecho::process {

/// A line with its steps set up. Nothing is computed until `traces` is read.
struct Pipeline {
  StagePointer traces;
  Traits traits;
  /// The steps so far, with every value that was chosen written in.
  Recipe steps;
  std::vector<std::string> warnings;
  /// The most that the stages keep in memory.
  std::size_t bytes = 0;
  /// Time-zero steps leave the rows before time zero in place.
  bool keeps_early_rows = false;
};

/// A pipeline with no steps: it samples the line to find its traits.
[[nodiscard]] Result<Pipeline> raw_pipeline(std::shared_ptr<const TraceSource> source, const Settings& settings);

/// The steps that recipe text means for this line. "auto" leaves a picture as it is and a gather its direct waves,
/// and a time zero in the settings replaces the recipe's.
[[nodiscard]] Result<Recipe> steps_for(const ChannelInfo& info, std::string_view recipe, const Settings& settings);

/// Adds steps. Values left open are chosen from the traces as they are at that step.
[[nodiscard]] Result<Pipeline> extended(Pipeline pipeline, const Recipe& steps);

/// A radargram in memory after a recipe, such as "stolt:0.1,envelope".
[[nodiscard]] Result<Radargram> processed(Radargram radargram, std::string_view recipe, const Settings& settings = {});

}  // namespace rootecho::process
