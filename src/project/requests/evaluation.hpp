#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "project/line.hpp"

namespace rootecho {

/// The counts at one threshold of confidence.
struct Tally {
  double min_confidence = 0;
  int targets = 0;
  int found = 0;
  int false_alarms = 0;
  double length_m = 0;
  /// Empty where there is no true target.
  std::optional<double> recognition;
  double false_alarms_per_m = 0;
};

/// Errors are |estimate - truth| / truth; a missed target or a missing estimate counts as 1.
struct LengthErrors {
  int count = 0;
  std::optional<double> mean;
  std::optional<double> median;
  /// Of the found targets that have a range: how many, the share whose range holds the truth, and its median width
  /// over the truth.
  int ranges = 0;
  std::optional<double> coverage;
  std::optional<double> median_width;
};

/// How many of the candidates in a band of confidence are real.
struct ConfidenceBand {
  double low = 0;
  double high = 0;
  int candidates = 0;
  int real = 0;
};

/// A true target, a reported one, or both where they match.
struct Outcome {
  std::optional<double> true_position_m;
  std::optional<double> true_depth_m;
  std::optional<double> true_radius_m;
  /// The reported target's.
  std::optional<int> id;
  std::optional<double> position_m;
  std::optional<double> depth_m;
  std::optional<double> radius_m;
  std::optional<double> confidence;
};

struct LineScore {
  std::string file;
  Tally tally;
  std::vector<Outcome> outcomes;
};

struct Evaluation {
  Tally total;
  /// Mean distance along the line, over the found targets.
  std::optional<double> position_error_m;
  LengthErrors depth;
  LengthErrors radius;
  /// By rising threshold.
  std::vector<Tally> roc;
  std::vector<ConfidenceBand> calibration;
  std::vector<LineScore> lines;
  std::vector<std::string> warnings;
};

struct EvaluatedLine {
  LineRef line;
  /// From FindTargets with `min_confidence` at `weakest_evaluated`, so that the ROC curve has all its points.
  Findings findings;
};

inline constexpr double weakest_evaluated = 0.01;

/// Scores targets against a table with the columns file, position_m and, if known, depth_m, radius_m and material.
/// A line that the table does not name is taken to hold no target.
struct Evaluate {
  static constexpr std::string_view name = "evaluate";
  using Reply = Evaluation;
  std::vector<EvaluatedLine> lines;
  FileRef truth;
  /// Gives the threshold of everything but the ROC curve and the calibration.
  Detection detection;
  /// How far along the line a match may lie; empty for what suits the frequency.
  std::optional<double> tolerance_m;
};

}  // namespace rootecho
