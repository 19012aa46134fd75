#include "survey/misfits.hpp"

#include <algorithm>
#include <set>

#include "project/layout.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"
#include "survey/candidates.hpp"
#include "survey/placing.hpp"

namespace rootecho::survey {
namespace {

/// A wheel on grass slips by a few percent; more than this points to a wrong radius or the wrong file.
constexpr double large_mismatch = 0.10;
/// No wheel slips by this much on one ring and not on the others.
constexpr double impossible_slip = 0.25;
/// The logarithm of the odds by which another place must beat a ring's own.
constexpr double clear_gain = 5;
/// Enough where the wheel says the same.
constexpr double fair_gain = 2;

/// Weighs other places for a map's lines by how well their targets would pair with those of the rest.
class Trial {
 public:
  explicit Trial(const TreeMap& map)
      : map_(map),
        index_(map.lines),
        nodes_(nodes_of(map, index_)),
        judge_(map, index_, nodes_),
        velocity_m_per_ns_(usual_velocity_m_per_ns(map)) {}

  /// The logarithm of the odds of `other` against the line as it lies. Crowded clutter pairs up anywhere, and then
  /// chance alone favours one place; so the weaker place counts for more, which only a real difference overcomes.
  [[nodiscard]] double gain(int map_line, const LaidLine& other) const {
    const auto own = std::ranges::equal_range(map_.targets, map_line, {}, &MapTarget::map_line);
    const double there = support(other.targets, Polyline(other.line.points)), here = support(own, index_.way(map_line));
    constexpr double chance_share = 0.3;
    const double doubt = chance_share * std::min(here, there);
    return std::copysign(std::max(0.0, std::abs(there - here) - doubt), there - here);
  }

 private:
  [[nodiscard]] double support(std::span<const MapTarget> targets, const Polyline& way) const {
    constexpr double share_on_paths = 0.3;
    double sum = 0;
    for (const MapTarget& placed : targets) {
      if (placed.faint) continue;
      const Node node =
          node_of(placed, way.heading_at(placed.along_m), index_.spacing_m(placed.map_line), velocity_m_per_ns_);
      double left_odds = 0, right_odds = 0;
      for (const Candidate& partner : judge_.partners_of(placed, node)) {
        const bool on_the_left = cross(node.heading, nodes_.all[partner.ends[0]].at - node.at) > 0;
        (on_the_left ? left_odds : right_odds) += partner.odds;
      }
      sum += std::log1p(share_on_paths * left_odds) + std::log1p(share_on_paths * right_odds);
    }
    return sum;
  }

  const TreeMap& map_;
  LineIndex index_;
  Nodes nodes_;
  PairJudge judge_;
  std::optional<double> velocity_m_per_ns_;
};

/// A ring on the map, and the place that it was laid from.
struct Ring {
  int map_line;
  const SurveyedLine* source;
  Placement placement;
  bool cut_short = false;
};

std::vector<Ring> rings_of(const TreeMap& map, std::span<const SurveyedLine> lines) {
  std::vector<Ring> rings;
  for (int index = 0; index < std::ssize(map.lines); ++index) {
    const MapLine& line = map.lines[index];
    if (!line.ring_radius_m || line.left_out) continue;
    const SurveyedLine& source = *std::ranges::find(lines, line.line, &SurveyedLine::id);
    rings.push_back({index, &source, source.placements[line.part]});
  }
  return rings;
}

Result<LaidLine> laid_at(const Placement& placement, const Ring& ring, const TreeMap& map) {
  return lay_line(*ring.source, map.lines[ring.map_line].part, placement, map.tree, ring.map_line);
}

void replace_line(TreeMap& map, int map_line, LaidLine laid) {
  const auto own = std::ranges::equal_range(map.targets, map_line, {}, &MapTarget::map_line);
  map.targets.insert(map.targets.erase(own.begin(), own.end()), laid.targets.begin(), laid.targets.end());
  map.lines[map_line] = std::move(laid.line);
}

void warn(TreeMap& map, int map_line, std::string words, std::optional<Placement> remedy = {}, std::string label = {}) {
  const MapLine& line = map.lines[map_line];
  map.warnings.push_back({.line = line.line,
                          .file = line.file,
                          .words = std::move(words),
                          .part = line.part,
                          .remedy = std::move(remedy),
                          .remedy_label = std::move(label)});
}

std::string mismatch_of(const MapLine& line) {
  return text("the wheel gave {:.2f} m, but its place is {:.2f} m long ({:+.0f}%)", *line.wheel_length_m, line.length_m,
              100 * (*line.wheel_length_m / line.length_m - 1));
}

/// What the wheel gives for a metre of a ring that has an end; empty for any other.
std::optional<double> wheel_share(const Ring& ring, const TreeMap& map) {
  const MapLine& line = map.lines[ring.map_line];
  return ring.placement.end_deg && line.wheel_length_m ? std::optional(*line.wheel_length_m / line.length_m)
                                                       : std::nullopt;
}

/// A wheel that is off by the same share on most rings needs calibrating, and cut none of them short.
std::optional<double> usual_wheel_share(std::span<const Ring> rings, const TreeMap& map) {
  constexpr std::size_t fewest_rings = 3;
  std::vector<double> shares;
  for (const Ring& ring : rings) {
    if (const auto share = wheel_share(ring, map)) shares.push_back(*share);
  }
  return shares.size() < fewest_rings ? std::nullopt : std::optional(median(shares));
}

Placement ended_after(Placement ring, double share) {
  ring.end_deg = wrapped_deg(ring.start_deg + *sweep_deg(ring) * share);
  return ring;
}

/// Gives the lines that it warned of.
std::set<int> mend_short_rings(TreeMap& map, std::span<Ring> rings) {
  const std::string end_it = "End it where the wheel stopped";
  const std::optional<double> usual = usual_wheel_share(rings, map);
  std::set<int> warned;
  for (Ring& ring : rings) {
    const double share = wheel_share(ring, map).value_or(1), walked = share / usual.value_or(1);
    if (share >= 1 - large_mismatch) continue;
    warned.insert(ring.map_line);
    const std::string mismatch = mismatch_of(map.lines[ring.map_line]);
    const bool stands_out = walked < 1 - large_mismatch;
    const Placement arc = ended_after(ring.placement, stands_out ? walked : share);
    Result<LaidLine> laid = laid_at(arc, ring, map);
    const double needed_gain = usual && walked < 1 - impossible_slip ? -clear_gain : fair_gain;
    if (!stands_out || !laid || Trial(map).gain(ring.map_line, *laid) < needed_gain) {
      warn(map, ring.map_line,
           mismatch +
               ". It is stretched to fit, so its bearings are wrong if it was cut short; otherwise check the "
               "radius and the wheel.",
           arc, end_it);
      continue;
    }
    warn(map, ring.map_line,
         text("{}. It seems cut short, so it is not stretched but ends at {:.0f} degrees. If it did go all the way, "
              "give its line length.",
              mismatch, *arc.end_deg),
         arc, end_it);
    replace_line(map, ring.map_line, std::move(*laid));
    ring.placement = arc;
    ring.cut_short = true;
  }
  return warned;
}

/// The other way round from the same start, as a closed ring that was cut short would have been walked.
Placement mirrored(Placement ring) {
  ring.end_deg = wrapped_deg(2 * ring.start_deg - *ring.end_deg);
  ring.clockwise = !ring.clockwise;
  return ring;
}

/// A ring that would link better the other way round.
struct Suspect {
  int map_line;
  Placement placement;
  LaidLine laid;
  double gain;
  bool backward = false;
};

std::vector<Suspect> suspects_among(std::span<const Ring> rings, const TreeMap& map) {
  const Trial trial(map);
  std::vector<Suspect> suspects;
  for (const Ring& ring : rings) {
    const Placement other_way = ring.cut_short ? mirrored(ring.placement) : reversed(ring.placement);
    Result<LaidLine> laid = laid_at(other_way, ring, map);
    const double gain = laid ? trial.gain(ring.map_line, *laid) : 0;
    if (gain > clear_gain) suspects.push_back({ring.map_line, other_way, std::move(*laid), gain});
  }
  return suspects;
}

/// From the clearest outwards: once one is turned, its neighbours no longer seem to be backwards themselves.
void try_in_turn(std::vector<Suspect>& suspects, TreeMap mended) {
  const int clearest = std::ranges::max_element(suspects, {}, &Suspect::gain)->map_line;
  std::ranges::stable_sort(suspects, {}, [&](const Suspect& each) { return std::abs(each.map_line - clearest); });
  for (Suspect& suspect : suspects) {
    suspect.backward = Trial(mended).gain(suspect.map_line, suspect.laid) > clear_gain;
    if (suspect.backward) replace_line(mended, suspect.map_line, std::move(suspect.laid));
  }
  std::ranges::sort(suspects, {}, &Suspect::map_line);
}

void note_backward_rings(TreeMap& map, std::span<const Ring> rings) {
  std::vector<Suspect> suspects = suspects_among(rings, map);
  if (suspects.empty()) return;
  try_in_turn(suspects, map);
  // Where every second ring is turned, either half may be the wrong one. The layout was more likely true of the first.
  const bool other_half = suspects.front().map_line == rings.front().map_line && suspects.front().backward &&
                          2 * std::ranges::count(suspects, true, &Suspect::backward) >= std::ssize(rings);
  for (const Suspect& suspect : suspects) {
    if (suspect.backward == (other_half && suspects.size() > 1)) continue;
    const bool clockwise = suspect.placement.clockwise;
    warn(map, suspect.map_line,
         text("its roots meet those of the rings beside it far better if it was walked {}. If so, reverse it, or give "
              "its direction as {} in the layout table.",
              clockwise ? "clockwise" : "anticlockwise", clockwise ? "cw" : "ccw"),
         suspect.placement, "Reverse it");
  }
}

void note_wrong_length(TreeMap& map, int map_line) {
  const MapLine& line = map.lines[map_line];
  if (line.wheel_length_m && std::abs(*line.wheel_length_m / line.length_m - 1) > large_mismatch) {
    warn(map, map_line, mismatch_of(line) + "; check the layout and the wheel.");
  } else if (line.ring_radius_m && line.length_m > 2 * std::numbers::pi * *line.ring_radius_m * (1 + large_mismatch)) {
    warn(map, map_line,
         text("its {:.2f} m go well over once round a ring of radius {:.2f} m; check the radius and the wheel.",
              line.length_m, *line.ring_radius_m));
  }
}

}  // namespace

void note_misfits(TreeMap& map, std::span<const SurveyedLine> lines) {
  std::vector<Ring> rings = rings_of(map, lines);
  const std::set<int> short_rings = mend_short_rings(map, rings);
  for (int index = 0; index < std::ssize(map.lines); ++index) {
    if (!map.lines[index].left_out && !short_rings.contains(index)) note_wrong_length(map, index);
  }
  if (rings.size() > 1) note_backward_rings(map, rings);
}

}  // namespace rootecho::survey
