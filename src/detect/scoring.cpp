#include "detect/scoring.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "radargram/statistics.hpp"

namespace rootecho::detect {
namespace {

/// At 900 MHz.
constexpr double position_tolerance_m = 0.10;
constexpr double depth_tolerance_m = 0.15;
constexpr double thinnest_scored_radius_m = 0.015;
constexpr int roc_steps = 20;
constexpr int calibration_bands = 5;

/// 2, 1 and 0.5 for the antennas of 400, 900 and 2000 MHz, and so on. In steps, because the frequency found in the
/// data is only near the antenna's.
double scale_of(const Findings& findings) {
  const double steps = std::log(900 / findings.frequency_mhz.value_or(900)) / std::log(std::sqrt(2000.0 / 400));
  return std::exp2(std::round(steps));
}

bool is_reported(const Target& target, double min_confidence) {
  return target.confidence >= min_confidence && target.review != Review::rejected;
}

struct Pair {
  double distance_m;
  int target;
  int truth;
};

std::vector<Pair> close_pairs(const ScoredLine& line, double min_confidence) {
  const double scale = scale_of(line.findings), along_m = line.tolerance_m.value_or(position_tolerance_m * scale);
  std::vector<int> order(line.truth.size());
  std::iota(order.begin(), order.end(), 0);
  const auto position_of = [&](int truth) { return line.truth[truth].position_m; };
  std::ranges::sort(order, {}, position_of);

  std::vector<Pair> pairs;
  for (int index = 0; index < std::ssize(line.findings.targets); ++index) {
    const Target& target = line.findings.targets[index];
    if (!is_reported(target, min_confidence) || !target.position_m) continue;
    for (auto truth = std::ranges::lower_bound(order, *target.position_m - along_m, {}, position_of);
         truth != order.end() && position_of(*truth) <= *target.position_m + along_m; ++truth) {
      const std::optional<double>& true_depth_m = line.truth[*truth].depth_m;
      if (true_depth_m && !target.depth_m.value) continue;
      const double down_m = true_depth_m ? std::abs(*target.depth_m.value - *true_depth_m) : 0;
      if (down_m > depth_tolerance_m * scale) continue;
      pairs.push_back({std::hypot(*target.position_m - position_of(*truth), down_m), index, *truth});
    }
  }
  return pairs;
}

Tally tally_of(std::span<const ScoredLine> lines, double min_confidence) {
  Tally tally{min_confidence};
  for (const ScoredLine& line : lines) {
    const auto found =
        static_cast<int>(std::ranges::count_if(matches(line, min_confidence), [](int truth) { return truth >= 0; }));
    const auto reported = static_cast<int>(std::ranges::count_if(
        line.findings.targets, [&](const Target& target) { return is_reported(target, min_confidence); }));
    tally.targets += static_cast<int>(line.truth.size());
    tally.found += found;
    tally.false_alarms += reported - found;
    tally.length_m += line.length_m;
  }
  if (tally.targets > 0) tally.recognition = static_cast<double>(tally.found) / tally.targets;
  if (tally.length_m > 0) tally.false_alarms_per_m = tally.false_alarms / tally.length_m;
  return tally;
}

/// Gathers the errors of one kind of length.
class Errors {
 public:
  void add_value(const Estimate& estimate, double truth) {
    errors_.push_back(estimate.value ? std::abs(*estimate.value - truth) / truth : 1);
  }

  void add_range(const Estimate& estimate, double truth) {
    if (!estimate.high) return;
    held_.push_back(estimate.low.value_or(0) <= truth && truth <= *estimate.high ? 1 : 0);
    widths_.push_back((*estimate.high - estimate.low.value_or(0)) / truth);
  }

  [[nodiscard]] LengthErrors summary() const {
    LengthErrors summary{.count = static_cast<int>(errors_.size()), .ranges = static_cast<int>(held_.size())};
    if (!errors_.empty()) {
      summary.mean = mean(errors_);
      summary.median = median(errors_);
    }
    if (!held_.empty()) {
      summary.coverage = mean(held_);
      summary.median_width = median(widths_);
    }
    return summary;
  }

 private:
  std::vector<double> errors_;
  std::vector<double> held_;
  std::vector<double> widths_;
};

struct AllErrors {
  std::vector<double> positions_m;
  Errors depth;
  Errors radius;

  /// A target that was missed comes as one without any value.
  void add(const Target& target, const TrueTarget& truth, double scale) {
    if (target.position_m) positions_m.push_back(std::abs(*target.position_m - truth.position_m));
    if (truth.depth_m) {
      depth.add_value(target.depth_m, *truth.depth_m);
      depth.add_range(target.depth_m, *truth.depth_m);
    }
    if (!truth.radius_m) return;
    if (truth.root && *truth.radius_m >= thinnest_scored_radius_m * scale)
      radius.add_value(target.radius_m, *truth.radius_m);
    radius.add_range(target.radius_m, *truth.radius_m);
  }
};

Outcome outcome_of(const Target* target, const TrueTarget* truth) {
  Outcome outcome;
  if (target != nullptr) {
    outcome = {.id = target->id,
               .position_m = target->position_m,
               .depth_m = target->depth_m.value,
               .radius_m = target->radius_m.value,
               .confidence = target->confidence};
  }
  if (truth != nullptr) {
    outcome.true_position_m = truth->position_m;
    outcome.true_depth_m = truth->depth_m;
    outcome.true_radius_m = truth->radius_m;
  }
  return outcome;
}

LineScore score_of(const ScoredLine& line, double min_confidence, AllErrors& errors) {
  LineScore score{line.file, tally_of({&line, 1}, min_confidence)};
  const std::vector<int> truth_of = matches(line, min_confidence);
  std::vector<const Target*> target_of(line.truth.size());
  for (std::size_t index = 0; index < truth_of.size(); ++index) {
    const Target& target = line.findings.targets[index];
    if (truth_of[index] >= 0) {
      target_of[truth_of[index]] = &target;
    } else if (is_reported(target, min_confidence)) {
      score.outcomes.push_back(outcome_of(&target, nullptr));
    }
  }
  for (std::size_t index = 0; index < target_of.size(); ++index) {
    score.outcomes.push_back(outcome_of(target_of[index], &line.truth[index]));
    errors.add(target_of[index] != nullptr ? *target_of[index] : Target{}, line.truth[index], scale_of(line.findings));
  }
  std::ranges::stable_sort(score.outcomes, {}, [](const Outcome& outcome) {
    return outcome.true_position_m ? outcome.true_position_m : outcome.position_m;
  });
  return score;
}

/// A band's real candidates are those that lowering the threshold through it adds to the found.
std::vector<ConfidenceBand> calibration_of(const std::vector<Tally>& roc) {
  constexpr int steps = roc_steps / calibration_bands;
  std::vector<ConfidenceBand> bands;
  for (int first = 0; first < roc_steps; first += steps) {
    const Tally &low = roc[first], high = first + steps < roc_steps ? roc[first + steps] : Tally{1};
    bands.push_back({low.min_confidence, high.min_confidence,
                     low.found + low.false_alarms - high.found - high.false_alarms,
                     std::max(0, low.found - high.found)});
  }
  return bands;
}

}  // namespace

std::vector<int> matches(const ScoredLine& line, double min_confidence) {
  std::vector<Pair> pairs = close_pairs(line, min_confidence);
  std::ranges::stable_sort(pairs, {}, &Pair::distance_m);
  std::vector<int> truth_of(line.findings.targets.size(), -1);
  std::vector<bool> taken(line.truth.size());
  for (const Pair& pair : pairs) {
    if (truth_of[pair.target] >= 0 || taken[pair.truth]) continue;
    truth_of[pair.target] = pair.truth;
    taken[pair.truth] = true;
  }
  return truth_of;
}

Evaluation evaluate(std::span<const ScoredLine> lines, double min_confidence) {
  Evaluation evaluation{tally_of(lines, min_confidence)};
  AllErrors errors;
  for (const ScoredLine& line : lines) evaluation.lines.push_back(score_of(line, min_confidence, errors));
  if (!errors.positions_m.empty()) evaluation.position_error_m = mean(errors.positions_m);
  evaluation.depth = errors.depth.summary();
  evaluation.radius = errors.radius.summary();
  for (int step = 0; step < roc_steps; ++step) {
    evaluation.roc.push_back(tally_of(lines, std::max(weakest_evaluated, static_cast<double>(step) / roc_steps)));
  }
  evaluation.calibration = calibration_of(evaluation.roc);
  return evaluation;
}

}  // namespace rootecho::detect
