#include "survey/registration.hpp"

#include <algorithm>

#include <Eigen/SparseCholesky>

namespace rootecho::survey {
namespace {

constexpr double usual_offset_m = 0.06;
constexpr double usual_lag_m = 0.2;
/// The log of the odds by which a shift must beat staying put.
constexpr double least_evidence = 3;
/// Objects bend by about this angle from line to line.
constexpr double usual_bend_rad = 0.12;

/// A chain of three targets, and the shift of the middle one's line that would straighten it.
struct Vote {
  double shift_m = 0;
  double scale_m = 0;
  double odds = 0;
  /// The lines of the outer two, and how far a metre's shift of each moves the straight place.
  std::array<int, 2> lines;
  std::array<double, 2> pulls;
};

std::vector<Vote> votes_of(const TreeMap& map, const LinkGraph& graph, int middle) {
  constexpr double least_sine = 0.5, least_parallel = 0.8;
  const Node& b = graph.nodes[middle];
  std::vector<Vote> votes;
  for (const int before : graph.at_node[middle]) {
    for (const int after : graph.at_node[middle]) {
      const Candidate &first = graph.candidates[before], &second = graph.candidates[after];
      const int start = first.other(middle), end = second.other(middle);
      const Node &a = graph.nodes[start], &c = graph.nodes[end];
      const double left_m = cross(b.heading, a.at - b.at), right_m = -cross(b.heading, c.at - b.at);
      const bool parallel =
          std::min(std::abs(dot(a.heading, b.heading)), std::abs(dot(c.heading, b.heading))) > least_parallel;
      if (std::min(left_m, right_m) < b.spacing_m / 2 || !parallel) continue;
      const PlanPoint along = unit(c.at - a.at);
      const double sine = cross(along, b.heading), share = left_m / (left_m + right_m);
      if (std::abs(sine) < least_sine) continue;
      votes.push_back(
          {.shift_m = cross(along, a.at - b.at) / sine,
           .scale_m = std::hypot(b.error_m, usual_bend_rad * distance(a.at, c.at) / 4) / std::abs(sine),
           .odds = std::sqrt(first.odds * second.odds),
           .lines = {map.targets[start].map_line, map.targets[end].map_line},
           .pulls = {(1 - share) * cross(along, a.heading) / sine, share * cross(along, c.heading) / sine}});
    }
  }
  return votes;
}

/// Relative to a target that lies on no chain.
double support(const Vote& vote, double shift_m) {
  const double off = (vote.shift_m - shift_m) / vote.scale_m;
  return vote.odds * std::exp(-off * off / 2);
}

/// The votes of each target of one line.
using Ballots = std::vector<std::vector<Vote>>;

double evidence(const Ballots& ballots, double shift_m) {
  double sum = std::log(bell(shift_m, usual_lag_m));
  for (const std::vector<Vote>& votes : ballots) {
    double odds = 0;
    for (const Vote& vote : votes) odds += support(vote, shift_m);
    sum += std::log1p(odds);
  }
  return sum;
}

double agreed_shift_m(const Ballots& ballots) {
  constexpr int steps = 100;
  constexpr double step_m = 0.005;
  double best_m = 0, best = evidence(ballots, 0) + least_evidence;
  for (int step = -steps; step <= steps; ++step) {
    const double here = evidence(ballots, step * step_m);
    if (here <= best) continue;
    best = here;
    best_m = step * step_m;
  }
  return best_m;
}

/// Least squares for the lines' offsets and, as the last unknown, the lag that all share.
class Adjustment {
 public:
  explicit Adjustment(int lines) : lines_(lines) {
    for (int unknown = 0; unknown <= lines; ++unknown) {
      terms_.emplace_back(unknown, unknown, 1 / (unknown < lines ? usual_offset_m : usual_lag_m));
      wanted_.push_back(0);
    }
  }

  void ask(int line, const Vote& vote, double shift_m) {
    const int row = static_cast<int>(wanted_.size());
    terms_.emplace_back(row, line, 1 / vote.scale_m);
    for (const int side : {0, 1}) terms_.emplace_back(row, vote.lines[side], -vote.pulls[side] / vote.scale_m);
    if (vote.pulls[0] < 0 || vote.pulls[1] < 0) {
      terms_.emplace_back(row, lines_, (1 - vote.pulls[0] - vote.pulls[1]) / vote.scale_m);
    }
    wanted_.push_back(shift_m / vote.scale_m);
  }

  [[nodiscard]] std::vector<double> offsets_m() const {
    Eigen::SparseMatrix<double> design(std::ssize(wanted_), lines_ + 1);
    design.setFromTriplets(terms_.begin(), terms_.end());
    const Eigen::SimplicialLDLT<Eigen::SparseMatrix<double>> normal(design.transpose() * design);
    const Eigen::VectorXd solved =
        normal.solve(design.transpose() * Eigen::VectorXd::Map(wanted_.data(), design.rows()));
    std::vector<double> offsets(lines_);
    for (int line = 0; line < lines_; ++line) offsets[line] = solved[line] + solved[lines_];
    return offsets;
  }

 private:
  int lines_;
  std::vector<Eigen::Triplet<double>> terms_;
  std::vector<double> wanted_;
};

}  // namespace

std::vector<double> registration_offsets_m(const TreeMap& map, const LinkGraph& graph) {
  const int lines = static_cast<int>(map.lines.size());
  std::vector<Ballots> ballots(lines);
  for (int node = 0; node < std::ssize(graph.nodes); ++node) {
    std::vector<Vote> votes = votes_of(map, graph, node);
    if (!votes.empty()) ballots[map.targets[node].map_line].push_back(std::move(votes));
  }
  Adjustment adjustment(lines);
  for (int line = 0; line < lines; ++line) {
    constexpr std::size_t fewest_voters = 3;
    if (ballots[line].size() < fewest_voters) continue;
    const double shift_m = agreed_shift_m(ballots[line]);
    for (const std::vector<Vote>& votes : ballots[line]) {
      constexpr double least_support = 0.5;
      const Vote& best = *std::ranges::max_element(votes, {}, [&](const Vote& vote) { return support(vote, shift_m); });
      if (support(best, shift_m) > least_support) adjustment.ask(line, best, shift_m == 0 ? 0 : best.shift_m);
    }
  }
  return adjustment.offsets_m();
}

}  // namespace rootecho::survey
