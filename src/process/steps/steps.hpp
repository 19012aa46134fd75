#pragma once

#include <string>

#include "process/pipeline.hpp"

namespace rootecho::process {

/// What a step sees and does while it adds itself to a pipeline.
class StepContext {
 public:
  StepContext(Pipeline& pipeline, Step& step) : pipeline_(pipeline), step_(step) {}

  [[nodiscard]] const StagePointer& line() const { return pipeline_.traces; }
  /// The line as it stands; no longer valid once a stage is added.
  [[nodiscard]] const ChannelInfo& info() const { return pipeline_.traces->info(); }
  [[nodiscard]] Traits& traits() { return pipeline_.traits; }
  [[nodiscard]] bool keeps_early_rows() const { return pipeline_.keeps_early_rows; }

  [[nodiscard]] bool given(std::size_t parameter) const { return step_.values[parameter].has_value(); }
  /// The recipe's value; where it has none, `automatic` is brought into range, rounded and written into the recipe.
  [[nodiscard]] double value(std::size_t parameter, double automatic);
  /// The mean trace spacing, or an error that asks for one.
  [[nodiscard]] Result<double> spacing_m() const;
  /// The same for a step that takes the traces as evenly spaced: it warns if they are not.
  [[nodiscard]] Result<double> even_spacing_m();

  /// Both put the step's name first.
  void warn(std::string_view words);
  [[nodiscard]] std::unexpected<Error> refuse(std::string_view cause) const;

  Result<void> add(StagePointer stage);
  Result<void> add(Filter filter, Linearity linearity) { return add(std::move(filter), linearity, info()); }
  /// For a filter that changes the rows, as `changed` describes.
  Result<void> add(Filter filter, Linearity linearity, ChannelInfo changed);
  Result<void> add_blocks(BlockFilter filter, int margin);

 private:
  Pipeline& pipeline_;
  Step& step_;
};

/// What a stage holds besides any blocks.
[[nodiscard]] std::size_t stage_bytes(const ChannelInfo& info);

// One for each StepKind; docs/processing.md says what each does.
[[nodiscard]] Result<void> add_time_zero(StepContext& context);
[[nodiscard]] Result<void> add_alignment(StepContext& context);
[[nodiscard]] Result<void> add_dc_removal(StepContext& context);
[[nodiscard]] Result<void> add_dewow(StepContext& context);
[[nodiscard]] Result<void> add_mean_background(StepContext& context);
[[nodiscard]] Result<void> add_median_background(StepContext& context);
[[nodiscard]] Result<void> add_moving_background(StepContext& context);
[[nodiscard]] Result<void> add_svd_background(StepContext& context);
[[nodiscard]] Result<void> add_bandpass(StepContext& context);
[[nodiscard]] Result<void> add_notch(StepContext& context);
[[nodiscard]] Result<void> add_fk_filter(StepContext& context);
[[nodiscard]] Result<void> add_despiking(StepContext& context);
[[nodiscard]] Result<void> add_deconvolution(StepContext& context);
[[nodiscard]] Result<void> add_decay_gain(StepContext& context);
[[nodiscard]] Result<void> add_power_gain(StepContext& context);
[[nodiscard]] Result<void> add_exponential_gain(StepContext& context);
[[nodiscard]] Result<void> add_agc(StepContext& context);
[[nodiscard]] Result<void> add_envelope(StepContext& context);
[[nodiscard]] Result<void> add_stacking(StepContext& context);
[[nodiscard]] Result<void> add_time_crop(StepContext& context);
[[nodiscard]] Result<void> add_trace_crop(StepContext& context);
[[nodiscard]] Result<void> add_reversal(StepContext& context);
[[nodiscard]] Result<void> add_resampling(StepContext& context);
[[nodiscard]] Result<void> add_topography(StepContext& context);
[[nodiscard]] Result<void> add_stolt(StepContext& context);
[[nodiscard]] Result<void> add_kirchhoff(StepContext& context);

}  // namespace rootecho::process
