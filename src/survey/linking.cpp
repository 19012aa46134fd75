#include "survey/linking.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include <Eigen/Core>
#include <boost/pending/disjoint_sets.hpp>

namespace rootecho::survey {
namespace {

/// The weights of a target's roles, relative to lying on a straight path. Its own echo gives that of being lone.
constexpr double end_weight = 0.12;
/// An end where the path leaves the surveyed ground needs no other reason.
constexpr double edge_weight = 0.5;
constexpr double fork_weight = 0.45;
/// Roots fork away from the trunk.
constexpr double inward_fork_share = 0.05;

/// A root wanders by this angle over a metre, and by its square root over other lengths.
constexpr double wander_rad = 0.27;
constexpr double branch_spread_rad = 0.6;
/// A fork lies between two lines, so a branch seems to kink at its first target.
constexpr double kink_share = 0.3;
/// How far an object's course at a target strays from its one link, and from the chord over its two.
constexpr double end_course_rad = 0.2;
constexpr double chord_course_rad = 0.12;

/// Below even, because two links that would both be right often share the chance between them.
constexpr double least_link_odds = 0.6;
constexpr double certain_odds = 1e9;
constexpr int rounds = 20;
/// At a crowded target, only the likeliest candidates can be part of a fork.
constexpr int fork_candidates = 10;

/// Which of a target's candidates are links, as indices into its own list; -1 fills the rest.
struct Role {
  std::array<std::int16_t, 3> links;
  float weight;
};

/// Weighs the roles of one target.
class Junction {
 public:
  Junction(const TreeMap& map, const LineIndex& index, const LinkGraph& graph, int node)
      : map_(map),
        index_(index),
        graph_(graph),
        node_(node),
        here_(graph.nodes[node]),
        bends_(count(), count()),
        branchings_(count(), count()) {
    for (int a = 0; a < count(); ++a) {
      for (int b = 0; b < a; ++b) {
        branchings_(a, b) = branchings_(b, a) = turn_odds(a, b, branch_spread_rad);
        bends_(a, b) = bends_(b, a) = bend(a, b);
      }
    }
  }

  [[nodiscard]] std::vector<Role> roles() const {
    constexpr double negligible = 1e-7;
    std::vector<Role> roles;
    const auto add = [&](int a, int b, int c, double weight) {
      roles.push_back({{static_cast<std::int16_t>(a), static_cast<std::int16_t>(b), static_cast<std::int16_t>(c)},
                       static_cast<float>(std::max(weight, negligible))});
    };
    add(-1, -1, -1, here_.lone_odds);
    for (int a = 0; a < count(); ++a) {
      add(a, -1, -1, end(a));
      for (int b = 0; b < a; ++b) {
        add(a, b, -1, bends_(a, b));
        for (int c = 0; c < b && a < fork_candidates; ++c) {
          constexpr double least_fork_odds = 1e-4;
          const double weight = fork_weight * (fork(a, b, c) + fork(b, a, c) + fork(c, a, b));
          if (weight * arm(a).odds * arm(b).odds * arm(c).odds > least_fork_odds) add(a, b, c, weight);
        }
      }
    }
    return roles;
  }

 private:
  [[nodiscard]] int count() const { return static_cast<int>(graph_.at_node[node_].size()); }
  [[nodiscard]] const Candidate& arm(int link) const { return graph_.candidates[graph_.at_node[node_][link]]; }
  [[nodiscard]] const Node& tip(int link) const { return graph_.nodes[arm(link).other(node_)]; }
  [[nodiscard]] PlanPoint step(int link) const { return tip(link).at - here_.at; }

  /// How much likelier the width of its hyperbola is for an object that runs along `course` than for clutter.
  [[nodiscard]] double shape_odds(PlanPoint course, double spread_rad) const {
    if (!here_.sine) return 1;
    constexpr double round_share = 0.7, odd_share = 0.08;
    const double angle_error = std::hypot(spread_rad, here_.error_m / (length(course) + here_.error_m));
    const double sine = std::abs(cross(unit(course), here_.heading)), cosine = dot(unit(course), here_.heading);
    const double error = std::hypot(graph_.sine_error, angle_error * cosine, angle_error * angle_error / 2);
    // A stone is crossed squarely from every side. Any sine, at a density of about 1, may come of a bad fit.
    return std::lerp(bell(*here_.sine - sine, error), 1, odd_share) /
           std::lerp(1, bell(*here_.sine - 1, graph_.sine_error), round_share);
  }

  [[nodiscard]] double end(int link) const {
    const PlanPoint onwards = unit(step(link)) * -here_.spacing_m;
    const bool leaves = index_.crossings(here_.at + onwards * 0.1, here_.at + onwards * 1.6).empty();
    return (leaves ? edge_weight : end_weight) * shape_odds(step(link), end_course_rad);
  }

  /// How much likelier the second link's direction becomes once the first is known.
  [[nodiscard]] double turn_odds(int from, int to, double spread_rad) const {
    // However a person's link runs, it must not cost the target its others.
    if (arm(from).odds == certain_odds || arm(to).odds == certain_odds) return 1;
    const double blur_m = here_.error_m, first_m = length(step(from)) + blur_m, second_m = length(step(to)) + blur_m;
    const double noise_rad =
        blur_m * std::sqrt(2 / (first_m * first_m) + 2 / (second_m * second_m) + 2 / (first_m * second_m));
    const double turn_rad = angle_between(step(from) * -1, step(to));
    const double density = bell(turn_rad, std::hypot(spread_rad, noise_rad));
    // A path that doubles back is two objects meeting, unless one link is too short to have a direction.
    constexpr double doubling_back = 0.02, directionless_errors = 4;
    const bool back = turn_rad > std::numbers::pi / 2 && std::min(first_m, second_m) > directionless_errors * blur_m;
    return (back ? doubling_back : 1) * density / std::sqrt(arm(from).direction_density * arm(to).direction_density);
  }

  [[nodiscard]] double bend(int from, int to) const {
    const double spread_rad = wander_rad * std::sqrt((length(step(from)) + length(step(to))) / 2);
    return std::lerp(turn_odds(from, to, spread_rad), branchings_(from, to), kink_share) *
           shape_odds(step(to) - step(from), chord_course_rad);
  }

  /// The stem comes in by one link; either of the others may be the branch.
  [[nodiscard]] double fork(int stem, int first, int second) const {
    const double odds =
        (bends_(stem, first) * branchings_(stem, second) + bends_(stem, second) * branchings_(stem, first)) / 2;
    // Both arms go on to the next lines; an arm that only leapfrogs the other is the same object again.
    constexpr double least_opening_rad = 0.15;
    if (angle_between(step(first), step(second)) < least_opening_rad && arm(first).gaps != arm(second).gaps) return 0;
    if (map_.tree.trunks.empty()) return odds / 2;
    const auto from_trunk = [&](const Trunk& trunk) { return distance(trunk.at, here_.at); };
    const Trunk& trunk = *std::ranges::min_element(map_.tree.trunks, {}, from_trunk);
    return distance(trunk.at, tip(stem).at) < from_trunk(trunk) ? odds : odds * inward_fork_share;
  }

  const TreeMap& map_;
  const LineIndex& index_;
  const LinkGraph& graph_;
  int node_;
  const Node& here_;
  /// For each two links: the weight of one object along both, and the odds that one branches off the other.
  Eigen::MatrixXd bends_;
  Eigen::MatrixXd branchings_;
};

/// Whether a person joined or parted each pair of targets.
using Rulings = std::map<std::array<int, 2>, bool>;

Rulings rulings_of(const TreeMap& map) {
  Rulings rulings;
  for (const LinkEdit& edit : map.tree.link_edits) {
    const std::optional<int> first = find_target(map, edit.first), second = find_target(map, edit.second);
    if (first && second && first != second)
      rulings[{std::min(*first, *second), std::max(*first, *second)}] = edit.joined;
  }
  return rulings;
}

/// Whether a longer link would only bridge one that a person cut.
bool bridges(const LinkGraph& graph, const Candidate& candidate, std::array<int, 2> cut) {
  constexpr double beside_share = 0.35, same_depth_m = 0.08;
  const Node &a = graph.nodes[candidate.ends[0]], &b = graph.nodes[candidate.ends[1]];
  const double reach_m = beside_share * distance(graph.nodes[cut[0]].at, graph.nodes[cut[1]].at);
  return std::ranges::all_of(cut, [&](int end) {
    const Node& passed = graph.nodes[end];
    const double share = nearest_share(a.at, b.at, passed.at);
    return distance(passed.at, between(a.at, b.at, share)) < reach_m &&
           std::abs(passed.depth_m - std::lerp(a.depth_m, b.depth_m, share)) < same_depth_m;
  });
}

/// Also puts each target's likeliest candidates first.
void impose(LinkGraph& graph, Rulings rulings) {
  for (const auto& [ends, joined] : rulings) {
    if (joined) continue;
    for (Candidate& candidate : graph.candidates) {
      if (candidate.gaps > 0 && bridges(graph, candidate, ends)) candidate.odds = 0;
    }
  }
  for (Candidate& candidate : graph.candidates) {
    if (const auto ruling = rulings.extract(candidate.ends)) candidate.odds = ruling.mapped() ? certain_odds : 0;
  }
  for (const auto& [ends, joined] : rulings) {
    if (joined) graph.add({ends, certain_odds, std::numbers::inv_pi});
  }
  for (std::vector<int>& candidates : graph.at_node) {
    std::ranges::stable_sort(candidates, std::greater(), [&](int each) { return graph.candidates[each].odds; });
  }
}

/// For each candidate, the odds that each of its ends gives it.
using Messages = std::vector<std::array<double, 2>>;

void send_messages(const LinkGraph& graph, int node, const std::vector<Role>& roles, Messages& messages) {
  const std::vector<int>& own = graph.at_node[node];
  const auto side = [&](int candidate) { return graph.candidates[candidate].ends[0] == node ? 0 : 1; };
  std::vector<double> heard(own.size()), with(own.size());
  for (std::size_t link = 0; link < own.size(); ++link) {
    heard[link] = graph.candidates[own[link]].odds * messages[own[link]][1 - side(own[link])];
  }
  double total = 0;
  for (const Role& role : roles) {
    double weight = role.weight;
    for (const int link : role.links) weight *= link < 0 ? 1 : heard[link];
    total += weight;
    for (const int link : role.links) {
      if (link >= 0) with[link] += weight;
    }
  }
  for (std::size_t link = 0; link < own.size(); ++link) {
    if (heard[link] <= 0) continue;
    constexpr double rounding = 1e-13, strongest = 1e6;
    const double odds = with[link] / heard[link] / std::max(total - with[link], total * rounding);
    // Half a step at a time, or rivals take turns for ever.
    double& message = messages[own[link]][side(own[link])];
    message = std::sqrt(message * std::clamp(odds, 1 / strongest, strongest));
  }
}

/// A stone easily passes for the last target of a root, a branch of one target or half of a path of two.
/// Such links have no run behind them, so they must be surer than others.
void drop_doubtful_tips(std::vector<Link>& links, std::size_t nodes) {
  constexpr double least_for_tip = 0.6, least_for_stub = 0.85;
  std::vector<int> degrees(nodes);
  for (const Link& link : links) {
    for (const int end : link.ends) ++degrees[end];
  }
  std::erase_if(links, [&](const Link& link) {
    const auto [fewer, more] = std::minmax(degrees[link.ends[0]], degrees[link.ends[1]]);
    return fewer == 1 && link.chance < (more == 2 ? least_for_tip : least_for_stub);
  });
}

/// The likeliest first, leaving out any that would close a loop.
std::vector<Link> without_loops(std::vector<Link> links, std::size_t nodes) {
  std::ranges::stable_sort(links, std::greater(), &Link::chance);
  boost::disjoint_sets_with_storage<> joined(nodes);
  std::vector<Link> kept;
  for (const Link& link : links) {
    const auto first = joined.find_set(link.ends[0]), second = joined.find_set(link.ends[1]);
    if (first == second) continue;
    joined.link(first, second);
    kept.push_back(link);
  }
  return kept;
}

}  // namespace

std::vector<Link> link_targets(const TreeMap& map, const LineIndex& index, LinkGraph graph) {
  impose(graph, rulings_of(map));
  const int nodes = static_cast<int>(graph.nodes.size());
  std::vector<std::vector<Role>> roles;
  roles.reserve(nodes);
  for (int node = 0; node < nodes; ++node) roles.push_back(Junction(map, index, graph, node).roles());

  Messages messages(graph.candidates.size(), {1, 1});
  for (int round = 0; round < rounds; ++round) {
    for (int turn = 0; turn < nodes; ++turn) {
      const int node = round % 2 == 0 ? turn : nodes - 1 - turn;
      send_messages(graph, node, roles[node], messages);
    }
  }

  constexpr double surest_guess = 0.999;
  std::vector<Link> links;
  for (std::size_t each = 0; each < graph.candidates.size(); ++each) {
    const Candidate& candidate = graph.candidates[each];
    const double odds = candidate.odds * messages[each][0] * messages[each][1];
    if (candidate.odds == certain_odds) {
      links.push_back({candidate.ends, 1});
    } else if (odds > least_link_odds) {
      links.push_back({candidate.ends, std::min(odds / (1 + odds), surest_guess)});
    }
  }
  drop_doubtful_tips(links, graph.nodes.size());
  return without_loops(std::move(links), graph.nodes.size());
}

}  // namespace rootecho::survey
