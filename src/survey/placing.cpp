#include "survey/placing.hpp"

#include <algorithm>

#include "fit/hyperbola.hpp"
#include "project/layout.hpp"
#include "project/plan.hpp"
#include "radargram/text.hpp"
#include "survey/geodesy.hpp"
#include "survey/nodes.hpp"

namespace rootecho::survey {
namespace {

/// A ring that the wheel measures counts as closed within this share of a turn.
constexpr double closing_share = 0.02;
/// Where traces are unevenly spaced, the line notes its trace at least this often.
constexpr double station_step_m = 0.1;
constexpr double longest_track_m = 100'000;

std::unexpected<Error> unplaced(std::string cause) { return failure(ErrorKind::bad_setting, std::move(cause)); }

Result<std::vector<PlanPoint>> course_of(const Placement& placement, std::optional<double> wheel_m) {
  if (placement.course == Course::free || (placement.course == Course::straight && !wheel_m)) return placement.points;
  const PlanPoint first = placement.points.front();
  if (placement.course == Course::straight) {
    return std::vector{first, first + unit(placement.points.back() - first) * *wheel_m};
  }
  if (const auto sweep = sweep_deg(placement))
    return arc_points(first, placement.radius_m, placement.start_deg, *sweep);
  if (!wheel_m) return unplaced("it has no distances, so its ring needs an end bearing.");
  constexpr double most_turns = 10;
  const double turned_deg = *wheel_m / placement.radius_m / radians_per_degree;
  if (turned_deg > most_turns * full_turn_deg) {
    return unplaced(
        text("its {:.1f} m would go over {} times round its ring; check the radius.", *wheel_m, most_turns));
  }
  return arc_points(first, placement.radius_m, placement.start_deg, placement.clockwise ? turned_deg : -turned_deg);
}

Result<void> lay_course(MapLine& line, const Placement& placement, const Axes& axes, double first, double last) {
  const auto course = course_of(placement, line.wheel_length_m);
  if (!course) return failure(course);
  if (Polyline(*course).length_m() > longest_track_m) return unplaced("it is over 100 km long; check its spacing.");
  const bool uneven = line.wheel_length_m && !axes.positions_m.empty();
  const Polyline way(uneven ? subdivided(*course, station_step_m) : *course);
  line.points = way.points();
  for (const double along_m : way.distances_m()) {
    const double share = along_m / way.length_m();
    line.traces.push_back(uneven ? *axes.column_at(*axes.position_m(first) + share * *line.wheel_length_m)
                                 : std::lerp(first, last, share));
  }
  return {};
}

Result<void> lay_track(MapLine& line, const Placement& placement, std::span<const Fix> fixes, const Tree& tree,
                       double first, double last) {
  const PlanPoint shift = placement.points.empty() ? PlanPoint{} : placement.points.front();
  std::vector<double> traces, east_m, north_m;
  for (const Fix& fix : fixes) {
    if (!traces.empty() && fix.trace <= traces.back()) continue;
    const PlanPoint point = on_plan(*tree.georeference, {fix.latitude_deg, fix.longitude_deg}) + shift;
    traces.push_back(fix.trace);
    east_m.push_back(point.x_m);
    north_m.push_back(point.y_m);
  }
  if (traces.size() < 2)
    return unplaced("it has fewer than two GPS fixes; add its position file, or place it by hand.");
  line.traces = {first};
  std::ranges::copy_if(traces, std::back_inserter(line.traces), [&](double at) { return at > first && at < last; });
  line.traces.push_back(last);
  for (const double trace : line.traces) {
    line.points.push_back({interpolate(traces, east_m, trace), interpolate(traces, north_m, trace)});
  }
  const double length_m = Polyline(line.points).length_m();
  if (!(length_m > 0 && length_m < longest_track_m)) return unplaced("its GPS fixes give no track; place it by hand.");
  return {};
}

void note_reach(MapLine& line, const LineResult& result) {
  const ChannelInfo& channel = result.channel;
  const Findings& findings = result.findings;
  if (!line.velocity_m_per_ns || !channel.axes.timed) return;
  const double recorded_ns = channel.samples * channel.axes.sample_interval_ns - findings.time_zero_ns;
  double heard_ns = result.faded_ns.value_or(recorded_ns);
  for (const Target& target : findings.targets) {
    if (target.review != Review::rejected) heard_ns = std::max(heard_ns, target.apex_time_ns.value_or(0));
  }
  line.depth_reached_m = std::max(0.0, *line.velocity_m_per_ns * std::min(heard_ns, recorded_ns) / 2);
  constexpr double share_of_wavelength = 1.0 / 6;
  if (findings.frequency_mhz) {
    line.thinnest_root_m = share_of_wavelength * *line.velocity_m_per_ns / (*findings.frequency_mhz / 1000);
  }
}

Result<MapLine> lay(const SurveyedLine& source, int part, const Placement& placement, const Tree& tree) {
  const ChannelInfo& channel = source.result.channel;
  if (const auto possible = check(placement); !possible) return failure(possible);
  if (channel.traces < 2) return unplaced("it has fewer than two traces.");
  MapLine line{
      .line = source.id, .part = part, .file = source.file, .channel = source.channel, .left_out = placement.left_out};
  const double first = placement.from * (channel.traces - 1), last = placement.to * (channel.traces - 1);
  if (const auto start_m = channel.axes.position_m(first); start_m && channel.axes.position_m(last) > start_m) {
    line.wheel_length_m = *channel.axes.position_m(last) - *start_m;
  }
  const Result<void> laid = placement.course == Course::gps
                                ? lay_track(line, placement, channel.fixes, tree, first, last)
                                : lay_course(line, placement, channel.axes, first, last);
  if (!laid) return failure(laid);
  line.length_m = Polyline(line.points).length_m();
  if (placement.course == Course::ring) {
    line.ring_radius_m = placement.radius_m;
    const double turns = line.length_m / (2 * std::numbers::pi * placement.radius_m);
    line.closed = std::abs(turns - 1) < closing_share;
  }
  const Findings& findings = source.result.findings;
  line.velocity_m_per_ns = findings.velocity_m_per_ns;
  line.velocity_source = findings.velocity_source;
  line.frequency_mhz = findings.frequency_mhz;
  note_reach(line, source.result);
  return line;
}

/// A ring that the wheel measures may overlap itself, and show a root at both ends of the file. The surer find stays.
void drop_seam_twins(std::vector<MapTarget>& targets, const MapLine& ring) {
  constexpr double same_place_m = 0.12, same_depth_m = 0.06;
  const auto twins = [&](const MapTarget& a, const MapTarget& b) {
    return std::abs(a.along_m - b.along_m) > ring.length_m / 2 && distance(a.at, b.at) < same_place_m &&
           std::abs(a.target.depth_m.value.value_or(0) - b.target.depth_m.value.value_or(0)) < same_depth_m;
  };
  const std::vector<MapTarget> all = targets;
  std::erase_if(targets, [&](const MapTarget& target) {
    return std::ranges::any_of(all, [&](const MapTarget& other) {
      return twins(target, other) &&
             std::pair(other.target.confidence, other.along_m) > std::pair(target.target.confidence, target.along_m);
    });
  });
}

std::vector<MapTarget> targets_on(const MapLine& line, int map_line, const SurveyedLine& source) {
  const Placement& placement = source.placements[line.part];
  const Polyline way(line.points);
  std::vector<MapTarget> targets;
  const auto add = [&](const Target& target, bool faint) {
    const double trace = target.apex.trace;
    const bool elsewhere =
        (placement.from > 0 && trace < line.traces.front()) || (placement.to < 1 && trace >= line.traces.back());
    if (elsewhere || target.review == Review::rejected) return;
    const double along_m = interpolate(line.traces, way.distances_m(), trace);
    targets.push_back(
        {.map_line = map_line, .target = target, .at = way.at(along_m), .along_m = along_m, .faint = faint});
    targets.back().target.curve = {};
    if (faint) targets.back().target.note = "Below the threshold, but it continues a path.";
  };
  for (const Target& target : source.result.findings.targets) add(target, false);
  for (const Target& target : source.result.faint) add(target, true);
  if (line.ring_radius_m) drop_seam_twins(targets, line);
  return targets;
}

/// The tree with the trunk that its rings imply, and the georeference that its fixes do.
Tree completed(Tree tree, std::span<const SurveyedLine> lines) {
  for (const SurveyedLine& line : lines) {
    const std::vector<Fix>& fixes = line.result.channel.fixes;
    for (const Placement& placement : line.placements) {
      if (placement.course == Course::ring && tree.trunks.empty() && check(placement)) {
        tree.trunks.push_back({.at = placement.points.front()});
      }
      if (placement.course == Course::gps && !tree.georeference && !fixes.empty()) {
        tree.georeference = {.latitude_deg = fixes.front().latitude_deg, .longitude_deg = fixes.front().longitude_deg};
      }
    }
  }
  return tree;
}

}  // namespace

Result<LaidLine> lay_line(const SurveyedLine& source, int part, const Placement& placement, const Tree& tree,
                          int map_line) {
  return lay(source, part, placement, tree).transform([&](const MapLine& line) {
    return LaidLine{line, line.left_out ? std::vector<MapTarget>() : targets_on(line, map_line, source)};
  });
}

TreeMap place_lines(const Tree& tree, std::span<const SurveyedLine> lines) {
  TreeMap map{.tree = completed(tree, lines)};
  for (const SurveyedLine& source : lines) {
    for (const std::string& words : source.result.findings.warnings)
      map.warnings.push_back({source.id, source.file, words});
    for (int part = 0; part < std::ssize(source.placements); ++part) {
      Result<LaidLine> laid =
          lay_line(source, part, source.placements[part], map.tree, static_cast<int>(map.lines.size()));
      if (!laid) {
        map.warnings.push_back({source.id, source.file, "not on the map: " + laid.error().cause, true});
        continue;
      }
      std::ranges::move(laid->targets, std::back_inserter(map.targets));
      map.lines.push_back(std::move(laid->line));
    }
  }
  return map;
}

void lend_velocity(TreeMap& map, std::span<const SurveyedLine> lines) {
  const std::optional<double> velocity_m_per_ns = usual_velocity_m_per_ns(map);
  for (int index = 0; velocity_m_per_ns && index < std::ssize(map.lines); ++index) {
    MapLine& line = map.lines[index];
    if (line.velocity_m_per_ns) continue;
    const LineResult& result = std::ranges::find(lines, line.line, &SurveyedLine::id)->result;
    // A line that the page has yet to search has no frequency, and has reached no depth.
    if (!result.channel.axes.timed || !result.findings.frequency_mhz) continue;
    line.velocity_m_per_ns = velocity_m_per_ns;
    line.velocity_source = VelocitySource::hyperbolas;
    note_reach(line, result);
    for (MapTarget& placed : std::ranges::equal_range(map.targets, index, {}, &MapTarget::map_line)) {
      Target& target = placed.target;
      if (!target.apex_time_ns) continue;
      target.velocity_m_per_ns = velocity_m_per_ns;
      const fit::Hyperbola top{0, *target.apex_time_ns, 0, *velocity_m_per_ns, result.findings.antenna_separation_m};
      target.depth_m = {top.depth_m()};
    }
  }
}

void shift_lines(TreeMap& map, std::span<const double> offsets_m) {
  std::vector<Polyline> ways;
  ways.reserve(map.lines.size());
  for (const MapLine& line : map.lines) ways.emplace_back(line.points);
  const auto shifted = [&](int index, double along_m) {
    const Polyline& way = ways[index];
    along_m += offsets_m[index];
    return way.at(map.lines[index].closed ? along_m - std::floor(along_m / way.length_m()) * way.length_m() : along_m);
  };
  for (MapTarget& target : map.targets) target.at = shifted(target.map_line, target.along_m);
  for (int index = 0; index < std::ssize(map.lines); ++index) {
    if (offsets_m[index] == 0) continue;
    MapLine& line = map.lines[index];
    line.offset_m += offsets_m[index];
    std::ranges::transform(ways[index].distances_m(), line.points.begin(),
                           [&](double along_m) { return shifted(index, along_m); });
  }
}

}  // namespace rootecho::survey
