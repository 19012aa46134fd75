#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "project/requests/evaluation.hpp"
#include "radargram/table.hpp"

namespace rootecho::detect {

struct TrueTarget {
  double position_m = 0;
  std::optional<double> depth_m;
  std::optional<double> radius_m;
  /// Only a root's radius is scored; of a pipe's, only the range.
  bool root = true;
};

/// The table's targets for each of the files. A row names a file by the end of its path.
[[nodiscard]] Result<std::vector<std::vector<TrueTarget>>> read_truth(const Table& table,
                                                                      std::span<const std::string> files);

struct ScoredLine {
  std::string file;
  double length_m = 0;
  Findings findings;
  std::vector<TrueTarget> truth;
  /// Along the line; empty for what suits the frequency.
  std::optional<double> tolerance_m;
};

/// For each target, the index of the true one that it matches, or -1. With k = 2, 1 and 0.5 at about 400, 900 and
/// 2000 MHz, a match lies within 0.10 k m along the line and 0.15 k m in depth. Pairs are taken nearest first, one
/// to one, among the targets that reach `min_confidence`.
[[nodiscard]] std::vector<int> matches(const ScoredLine& line, double min_confidence);

[[nodiscard]] Evaluation evaluate(std::span<const ScoredLine> lines, double min_confidence);

}  // namespace rootecho::detect
