#include <algorithm>

#include "project/recipe.hpp"

namespace rootecho {
namespace {

constexpr double longest_ns = 100000;
constexpr double highest_mhz = 100000;
constexpr double most_traces = 1e8;
constexpr Parameter window{"Window", "ns", 0.001, longest_ns};
constexpr Parameter velocity{"Velocity", "m/ns", 0.02, 0.3};

std::vector<StepInfo> make_catalogue() {
  using enum StepKind;
  using enum StepFamily;
  // clang-format off
  return {
      {time_zero, cleaning, "timezero", "Time zero", "Starts the traces at the moment of emission.",
       {{"Time zero", "ns", -10000, longest_ns}}},
      {align, cleaning, "timezero:trace", "Time zero per trace",
       "Lines up the direct wave of every trace, then starts them at the moment of emission.",
       {{"Largest shift", "ns", 0.001, longest_ns}}},
      {dc, cleaning, "dc", "DC removal", "Subtracts each trace's mean.", {}},
      {dewow, cleaning, "dewow", "Dewow", "Subtracts a running mean down each trace.", {window}},
      {background_mean, cleaning, "background", "Background: mean", "Subtracts the line's mean trace.", {}},
      {background_median, cleaning, "background:median", "Background: median",
       "Subtracts the line's median trace, which leaves hyperbolas whole.", {{"Down to", "ns", 0, longest_ns}}},
      {background_moving, cleaning, "background:moving", "Background: moving",
       "Subtracts the mean of the neighbouring traces.", {{"Window", "traces", 3, 4001, true}}},
      {background_svd, cleaning, "background:svd", "Background: SVD",
       "Removes the strongest shapes that the traces share.", {{"Components", "", 1, 16, true}}},
      {bandpass, cleaning, "bandpass", "Band-pass", "Keeps a band of frequencies, without shifting echoes.",
       {{"Low", "MHz", 0, highest_mhz}, {"High", "MHz", 0.1, highest_mhz}}, true},
      {notch, cleaning, "notch", "Notch", "Removes one interfering frequency.",
       {{"Frequency", "MHz", 0.1, highest_mhz}, {"Width", "MHz", 0.01, highest_mhz}}},
      {fk, cleaning, "fk", "F-k filter", "Removes events within a range of dips, such as ringing or echoes from the air.",
       {{"Least dip", "ns/m", -1000, 1000}, {"Greatest dip", "ns/m", -1000, 1000}}},
      {despike, cleaning, "despike", "Despike", "Replaces samples that stand out from the neighbouring traces.",
       {{"Threshold", "times", 1, 100}}},
      {deconvolve, cleaning, "deconvolve", "Deconvolution", "Shortens the pulse and its ringing.",
       {{"Water level", "%", 0.01, 100}}},
      {gain_decay, amplitude, "gain", "Gain: fitted decay", "Undoes the decay with time that the line shows.",
       {{"Strength", "", 0, 2}}},
      {gain_power, amplitude, "gain:power", "Gain: power", "Multiplies by a power of time.", {{"Power", "", 0, 5}}},
      {gain_exponential, amplitude, "gain:exponential", "Gain: exponential", "Amplifies by a steady rate.",
       {{"Rate", "dB/ns", 0, 100}}},
      {agc, amplitude, "agc", "Gain: AGC", "Divides by the running RMS amplitude.", {window}},
      {envelope, amplitude, "envelope", "Envelope", "Shows the strength of echoes without their oscillation.", {}},
      {stack, geometry, "stack", "Stack", "Averages each group of traces into one.", {{"Group", "traces", 1, 1000, true}}},
      {crop_time, geometry, "crop", "Crop time", "Keeps a range of times.",
       {{"From", "ns", -10000, longest_ns}, {"To", "ns", -10000, longest_ns}}, true},
      {crop_traces, geometry, "crop:traces", "Crop traces", "Keeps a range of traces, counted from 0.",
       {{"First", "trace", 0, most_traces, true}, {"Last", "trace", 0, most_traces, true}}, true},
      {reverse, geometry, "reverse", "Reverse", "Runs the line from its other end.", {}},
      {resample, geometry, "resample", "Even distance", "Puts the traces at equal distances.",
       {{"Spacing", "m", 0.0001, 100}}},
      {topography, geometry, "topography", "Topography", "Shifts each trace by the height of the ground.",
       {velocity, {"Added rise", "m", -1000, 1000}}},
      {stolt, migration, "stolt", "Stolt migration", "Collapses hyperbolas to points; quick.", {velocity}},
      {kirchhoff, migration, "kirchhoff", "Kirchhoff migration",
       "Collapses hyperbolas to points, within an aperture.", {velocity, {"Aperture", "m", 0.001, 1000}}},
  };
  // clang-format on
}

}  // namespace

std::span<const StepInfo> step_catalogue() {
  static const std::vector<StepInfo> catalogue = make_catalogue();
  return catalogue;
}

const StepInfo& step_info(StepKind kind) { return *std::ranges::find(step_catalogue(), kind, &StepInfo::kind); }

Step make_step(StepKind kind) { return {kind, std::vector<std::optional<double>>(step_info(kind).parameters.size())}; }

Recipe automatic_recipe() {
  return {make_step(StepKind::dewow), make_step(StepKind::time_zero), make_step(StepKind::background_median),
          make_step(StepKind::bandpass), make_step(StepKind::gain_decay)};
}

}  // namespace rootecho
