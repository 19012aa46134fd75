#include "detect/sighting.hpp"

#include <algorithm>
#include <cmath>
#include <ranges>

#include "detect/arms.hpp"
#include "detect/grouping.hpp"
#include "detect/peeling.hpp"
#include "detect/stages.hpp"

namespace rootecho::detect {
namespace {

constexpr Aperture drawn_aperture{.moveout = 2.5, .ray_slope = 1.2};
constexpr Aperture boxed_aperture{.moveout = 1, .ray_slope = 1};
constexpr int drawn_points_an_arm = 12;
/// No radar tells apart two tops that are closer than both of these.
constexpr double resolved_wavelengths = 0.35;
constexpr double resolved_periods = 0.75;

/// The echoes of one object, with the most convincing first.
using Group = std::vector<const PeeledEcho*>;

bool uses_network(Method method) { return method == Method::automatic || method == Method::segment; }

float clutter_at(const Clutter& clutter, const EchoImage& image, const fit::Hyperbola& curve) {
  return clutter.at(image.column_at(curve.position_m), image.axes.row_at(curve.apex_ns));
}

/// The network has learned to mark only the top of an object.
bool is_known_top(const PeeledEcho& peeled, bool learned) {
  constexpr double sure_score = 0.35;
  return learned && peeled.proposal && peeled.proposal->score >= sure_score;
}

bool belongs(const PeeledEcho& peeled, const Group& group, const EchoImage& image, bool learned) {
  const auto other_top = [&](const PeeledEcho* member) {
    return is_known_top(*member, learned) &&
           std::abs(member->echo.curve.apex_ns - peeled.echo.curve.apex_ns) > image.period_ns;
  };
  if (is_known_top(peeled, learned) && std::ranges::any_of(group, other_top)) return false;
  return from_one_object(group.front()->echo, peeled.echo, image);
}

std::vector<Group> grouped(const std::vector<PeeledEcho>& echoes, const EchoImage& image, const Clutter& clutter,
                           bool learned) {
  std::vector<std::pair<double, const PeeledEcho*>> ranked;
  for (const PeeledEcho& peeled : echoes) {
    const Echo& echo = peeled.echo;
    // As its own top, a far side would look too narrow; here it is given the benefit of the doubt.
    const Clues clues =
        clues_of(echo, image.point_echo(0, echo.curve.apex_ns), image, clutter_at(clutter, image, echo.curve));
    ranked.emplace_back(clues.odds() + std::log(echo.amplitude + 1e-9), &peeled);
  }
  std::ranges::stable_sort(ranked, std::greater{}, [](const auto& entry) { return entry.first; });

  std::vector<Group> groups;
  for (const PeeledEcho* peeled : ranked | std::views::values) {
    const auto home =
        std::ranges::find_if(groups, [&](const Group& group) { return belongs(*peeled, group, image, learned); });
    (home == groups.end() ? groups.emplace_back() : *home).push_back(peeled);
  }
  return groups;
}

double latest_ns(const Group& group) {
  return std::ranges::max(group |
                          std::views::transform([](const PeeledEcho* member) { return member->echo.curve.apex_ns; }));
}

Top top_of(const Group& group, EchoImage& residual, float clutter) {
  const Echo& leader = group.front()->echo;
  if (leader.picks.empty()) return {leader.curve.apex_ns};
  for (const PeeledEcho* member : group) restore(member->echo, residual);
  const Top top = find_top(residual, leader.curve, latest_ns(group), clutter);
  for (const PeeledEcho* member : group) subtract(member->echo, residual);
  return top;
}

/// The top's own echo, where it is clear: the object itself bends those that pass through it a little.
const Echo& truest_shape(const Group& group, double top_ns, const EchoImage& image) {
  constexpr float clear_coherence = 0.85F;
  const auto top = std::ranges::find_if(group, [&](const PeeledEcho* member) {
    return std::abs(member->echo.curve.apex_ns - top_ns) < image.period_ns / 2 &&
           member->echo.whole.coherence > clear_coherence && !member->echo.picks.empty();
  });
  return (top == group.end() ? group.front() : *top)->echo;
}

void adopt(Sighting& sighting, const Candidate& candidate) {
  sighting.score = candidate.score;
  sighting.target.kind = candidate.kind;
  sighting.target.radius_m.value = candidate.radius_m;
  if (candidate.box) sighting.target.box = *candidate.box;
}

Sighting sighting_of(const Group& group, const EchoImage& image, EchoImage& residual, const Clutter& clutter) {
  const Echo& leader = group.front()->echo;
  const float clutter_level = clutter_at(clutter, image, leader.curve);
  const Top top = top_of(group, residual, clutter_level);
  const Echo& shape = truest_shape(group, top.time_ns, image);
  const fit::Hyperbola curve = shape.curve.moved_to(top.time_ns);

  Sighting sighting{drawn_target(image, curve), curve, shape.picks, clues_of(leader, curve, image, clutter_level)};
  for (fit::Pick& pick : sighting.picks) pick.time_ns += top.time_ns - shape.curve.apex_ns;
  sighting.target.amplitude = leader.amplitude * image.level_at(leader.curve.apex_ns);
  sighting.target.echo_interval_ns = top.echo_interval_ns;
  for (const PeeledEcho* member : group) {
    if (member->proposal && member->proposal->score > sighting.score.value_or(-1)) adopt(sighting, *member->proposal);
  }
  return sighting;
}

Neighbour neighbour_of(const Group& group, const Sighting& sighting) {
  Neighbour neighbour{sighting.curve, group.front()->echo.curve.apex_ns, latest_ns(group), 0, sighting.clues.chance()};
  for (const PeeledEcho* member : group) neighbour.amplitude = std::max(neighbour.amplitude, member->echo.amplitude);
  return neighbour;
}

/// A picture has lost its phase and its time zero to somebody's processing, so a network's word on it stands.
std::vector<Sighting> as_proposed(const Candidates& candidates, const EchoImage& image) {
  std::vector<Sighting> sightings;
  for (const Candidate& candidate : candidates) {
    const fit::Hyperbola curve = curve_of(candidate, image);
    Sighting& sighting = sightings.emplace_back(drawn_target(image, curve), curve);
    for (const GridPoint& point : candidate.curve) {
      sighting.picks.push_back({image.position_of(point), image.time_of(point), 1.0 / candidate.curve.size()});
    }
    adopt(sighting, candidate);
    sighting.target.confidence = candidate.score;
  }
  return sightings;
}

/// A late multiple leads to the same top as the first echo does, and a flat top may give two apexes.
std::vector<Sighting> one_for_each_top(std::vector<Sighting> sightings, const EchoImage& image) {
  std::ranges::stable_sort(sightings, std::greater{}, [](const Sighting& each) { return each.target.confidence; });
  std::vector<Sighting> kept;
  for (Sighting& sighting : sightings) {
    const auto shares_top = [&](const Sighting& surer) {
      return std::abs(surer.curve.position_m - sighting.curve.position_m) <
                 resolved_wavelengths * image.wavelength_m() &&
             std::abs(surer.curve.apex_ns - sighting.curve.apex_ns) < resolved_periods * image.period_ns;
    };
    if (std::ranges::none_of(kept, shares_top)) kept.push_back(std::move(sighting));
  }
  return kept;
}

std::vector<Sighting> peeled(Section& section, Method method, const std::optional<Candidates>& candidates) {
  const EchoImage& image = section.image();
  Peeling peeling(image);
  if (method == Method::automatic) peeling.take_focused();
  if (candidates) peeling.take_proposed(*candidates);
  peeling.settle();
  if (section.stages) record_peeling(*section.stages, image, peeling, method);

  const Clutter clutter(image, focus(peeling.residual(), image.velocity_m_per_ns));
  std::vector<Sighting> sightings;
  std::vector<Neighbour> neighbours;
  for (const Group& group : grouped(peeling.echoes(), image, clutter, candidates && uses_network(method))) {
    sightings.push_back(sighting_of(group, image, peeling.residual(), clutter));
    neighbours.push_back(neighbour_of(group, sightings.back()));
  }
  for (std::size_t index = 0; index < sightings.size(); ++index) {
    Sighting& sighting = sightings[index];
    add_neighbours(sighting.clues, neighbours[index], neighbours, image);
    if (candidates && !sighting.score) sighting.score = 0;
    sighting.target.confidence = confidence(method, sighting.clues, sighting.score);
  }
  return one_for_each_top(std::move(sightings), image);
}

/// `auto` searches by itself too, so it can do without the network.
Result<std::optional<Candidates>> proposals(Section& section, Method method) {
  if (method != Method::automatic) return propose(method, section);
  return network_proposals(section);
}

}  // namespace

Target drawn_target(const EchoImage& image, const fit::Hyperbola& curve) {
  const double first_m = image.position_m(0), last_m = image.position_m(image.columns() - 1);
  const double first_ns = image.axes.start_ns, last_ns = image.axes.time_ns(image.rows() - 1);
  const auto inside = [&](double along_m, double time_ns) {
    return image.in_file(std::clamp(along_m, first_m, last_m), std::clamp(time_ns, first_ns, last_ns));
  };
  Target target{.apex = inside(curve.position_m, curve.apex_ns)};

  const double drawn_m = reach_m(image, curve, drawn_aperture);
  for (int point = -drawn_points_an_arm; point <= drawn_points_an_arm; ++point) {
    const double along_m = curve.position_m + drawn_m * point / drawn_points_an_arm, time_ns = curve.time_ns(along_m);
    if (along_m >= first_m && along_m <= last_m && time_ns <= last_ns) target.curve.push_back(inside(along_m, time_ns));
  }

  const double boxed_m = reach_m(image, curve, boxed_aperture), half_pulse_ns = 0.6 * image.period_ns;
  const GridPoint start = inside(curve.position_m - boxed_m, curve.apex_ns - half_pulse_ns);
  const GridPoint end = inside(curve.position_m + boxed_m, curve.time_ns(curve.position_m + boxed_m) + half_pulse_ns);
  target.box = {std::min(start.trace, end.trace), start.sample, std::max(start.trace, end.trace), end.sample};
  return target;
}

Result<SectionSightings> search(Section& section, Method method) {
  const Result<std::optional<Candidates>> candidates = proposals(section, method);
  if (!candidates) return failure(candidates);
  const EchoImage& image = section.image();
  const bool learned = *candidates && uses_network(method);

  SectionSightings found{.period_ns = image.period_ns, .scaled = image.scaled};
  found.sightings =
      section.picture && learned ? as_proposed(**candidates, image) : peeled(section, method, *candidates);
  std::erase_if(found.sightings,
                [](const Sighting& sighting) { return !(sighting.target.confidence >= least_confidence); });
  for (Sighting& sighting : found.sightings) {
    sighting.target.method = method;
    // The footprint's radius is part of that method, and too rough for any other.
    if (method != Method::segment) sighting.target.radius_m = {};
  }
  if (image.scaled && image.focuses) found.focusing_velocity_m_per_ns = image.velocity_m_per_ns;
  found.warnings = section.warnings;
  if (section.stages) record_sightings(*section.stages, image, found.sightings);
  return found;
}

}  // namespace rootecho::detect
