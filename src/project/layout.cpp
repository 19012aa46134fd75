#include "project/layout.hpp"

#include <algorithm>
#include <filesystem>
#include <map>
#include <ranges>
#include <set>

#include "project/plan.hpp"
#include "radargram/text.hpp"

namespace rootecho {
namespace {

/// Wide enough for any national grid.
constexpr double largest_coordinate_m = 2e7;
constexpr double longest_line_m = 20'000;
constexpr double least_ring_radius_m = 0.05;
constexpr double largest_ring_radius_m = 500;

std::unexpected<Error> impossible(std::string cause) { return failure(ErrorKind::bad_setting, std::move(cause)); }

bool on_earth(PlanPoint point) { return length(point) < largest_coordinate_m; }

std::string comparable(std::string_view path) {
  return lower_case(std::filesystem::path(path).lexically_normal().generic_string());
}

/// The project's lines by the lower-case name of their file.
using LinesByName = std::multimap<std::string, Line*>;

Result<Line*> line_of_row(const LinesByName& lines, const Layout& layout, const LayoutRow& row, PathMatch match) {
  const std::string path = path_of(layout, row), full = comparable(path), ending = "/" + comparable(row.file);
  std::vector<Line*> same, alike;
  const auto [first, last] = lines.equal_range(lower_case(file_name(row.file)));
  for (Line* line : std::ranges::subrange(first, last) | std::views::values) {
    if (line->channel != row.channel) continue;
    if (line->files.main.path == path) return line;
    const std::string own = comparable(line->files.main.path);
    if (own == full || (match == PathMatch::ending && own.ends_with("/" + full))) same.push_back(line);
    if (("/" + own).ends_with(ending) || ending.ends_with("/" + own)) alike.push_back(line);
  }
  const std::vector<Line*>& found = same.empty() && match == PathMatch::ending ? alike : same;
  if (found.size() == 1) return found.front();
  return failure(ErrorKind::missing_file,
                 found.empty()
                     ? text("row {}: there is no radar file '{}'; add it, or correct the name.", row.row, row.file)
                     : text("row {}: {} files are called '{}'; give its folder too.", row.row, found.size(), row.file),
                 layout.file);
}

}  // namespace

Result<void> check(const Placement& placement) {
  const std::vector<PlanPoint>& points = placement.points;
  if (!std::ranges::all_of(points, on_earth)) return impossible("a coordinate is too large; give metres.");
  if (!(placement.from >= 0 && placement.from < placement.to && placement.to <= 1)) {
    return impossible("its stretch must lie within the line.");
  }
  if (placement.course == Course::gps) return {};
  if (placement.course == Course::ring) {
    if (points.size() != 1) return impossible("a ring needs one centre.");
    if (!(placement.radius_m >= least_ring_radius_m && placement.radius_m <= largest_ring_radius_m)) {
      return impossible(text("the radius is {:g} m; give one from {} to {} m.", placement.radius_m, least_ring_radius_m,
                             largest_ring_radius_m));
    }
    return {};
  }
  if (points.size() < 2 || Polyline(points).length_m() <= 0) {
    return impossible("the line starts and ends at one point; give two that differ.");
  }
  if (Polyline(points).length_m() > longest_line_m) {
    return impossible(text("the line is over {} km long; give metres.", longest_line_m / 1000));
  }
  return {};
}

Result<void> check(const Tree& tree) {
  constexpr double largest_stem_m = 15, deepest_trench_m = 50;
  for (const Trunk& trunk : tree.trunks) {
    if (!on_earth(trunk.at)) return impossible("a trunk's coordinate is too large; give metres.");
    if (trunk.stem_diameter_m && !(*trunk.stem_diameter_m > 0 && *trunk.stem_diameter_m <= largest_stem_m)) {
      return impossible(text("the stem diameter is {:g} m; give one above 0 and up to {} m.", *trunk.stem_diameter_m,
                             largest_stem_m));
    }
  }
  if (const auto& known = tree.georeference;
      known && !(std::abs(known->latitude_deg) <= 90 && std::abs(known->longitude_deg) <= 180 && on_earth(known->at))) {
    return impossible("give a latitude from -90 to 90 and a longitude from -180 to 180 degrees.");
  }
  if (const auto& trench = tree.trench; trench && !(trench->depth_m > 0 && trench->depth_m <= deepest_trench_m &&
                                                    distance(trench->start, trench->end) <= longest_line_m)) {
    return impossible(text("a trench can be up to {} m deep and {} km long.", deepest_trench_m, longest_line_m / 1000));
  }
  return {};
}

std::optional<double> sweep_deg(const Placement& ring) {
  if (!ring.end_deg) return std::nullopt;
  constexpr double rounding_deg = 1e-6;
  const double sign = ring.clockwise ? 1 : -1, sweep = wrapped_deg(sign * (*ring.end_deg - ring.start_deg));
  return sign * (sweep < rounding_deg ? full_turn_deg : sweep);
}

bool is_closed_ring(const Line& line) {
  double turned_deg = 0;
  for (const Placement& part : line.placements) {
    if (part.course != Course::ring || !part.end_deg) return false;
    turned_deg += *sweep_deg(part);
  }
  constexpr double closing_deg = 1;
  return std::abs(std::abs(turned_deg) - full_turn_deg) <= closing_deg;
}

std::optional<double> planned_length_m(const Placement& placement) {
  if (placement.course == Course::gps || !check(placement)) return std::nullopt;
  if (placement.course != Course::ring) return Polyline(placement.points).length_m();
  return sweep_deg(placement).transform(
      [&](double sweep) { return std::abs(sweep) * radians_per_degree * placement.radius_m; });
}

std::vector<std::string> tree_names(const Project& project) {
  std::set<std::string> distinct;
  for (const Line& line : project.lines) distinct.insert(line.tree);
  std::vector<std::string> names(distinct.begin(), distinct.end());
  std::ranges::stable_sort(names, naturally_before);
  return names;
}

Tree tree_named(const Project& project, const std::string& name) {
  const auto found = std::ranges::find(project.site.trees, name, &Tree::name);
  return found == project.site.trees.end() ? Tree{.name = name} : *found;
}

Tree& edit_tree(Project& project, const std::string& name) {
  const auto found = std::ranges::find(project.site.trees, name, &Tree::name);
  return found == project.site.trees.end() ? project.site.trees.emplace_back(Tree{.name = name}) : *found;
}

Placement nth_placement(const RingPattern& pattern, int index) {
  return {.course = Course::ring,
          .points = {pattern.centre},
          .radius_m = pattern.first_radius_m + index * pattern.spacing_m,
          .start_deg = pattern.start_deg,
          .end_deg = pattern.end_deg,
          .clockwise = pattern.clockwise};
}

Placement nth_placement(const GridPattern& pattern, int index) {
  const PlanPoint heading = towards(pattern.bearing_deg);
  const PlanPoint start = pattern.origin + left_of(heading) * (index * pattern.spacing_m);
  const Placement forwards{.points = {start, start + heading * pattern.length_m}};
  return pattern.zigzag && index % 2 == 1 ? reversed(forwards) : forwards;
}

Placement reversed(Placement placement) {
  std::ranges::reverse(placement.points);
  if (placement.course != Course::ring) return placement;
  placement.clockwise = !placement.clockwise;
  if (placement.end_deg) std::swap(placement.start_deg, *placement.end_deg);
  return placement;
}

Placement moved(Placement placement, PlanPoint step) {
  if (placement.points.empty()) placement.points.emplace_back();
  for (PlanPoint& point : placement.points) point = point + step;
  return placement;
}

std::pair<Placement, Placement> split_near(const Placement& placement, const MapLine& laid, PlanPoint point) {
  constexpr double least_share = 0.01;
  const Polyline way(laid.points);
  const double share = std::clamp(way.nearest_along_m(point) / way.length_m(), least_share, 1 - least_share);
  const double along_m = share * way.length_m(), trace = interpolate(way.distances_m(), laid.traces, along_m);
  Placement first = placement, second = placement;
  first.to = second.from = std::lerp(placement.from, placement.to,
                                     (trace - laid.traces.front()) / (laid.traces.back() - laid.traces.front()));

  if (placement.course == Course::ring) {
    const double turned_deg = along_m / placement.radius_m / radians_per_degree;
    second.start_deg = wrapped_deg(placement.start_deg + (placement.clockwise ? turned_deg : -turned_deg));
    if (placement.end_deg) first.end_deg = second.start_deg;
  } else if (placement.course == Course::straight) {
    const PlanPoint start = placement.points.front(), heading = unit(placement.points.back() - start);
    first.points = {start, start + heading * along_m};
    second.points = {first.points.back(), start + heading * way.length_m()};
  } else if (placement.course == Course::free) {
    const Polyline drawn(placement.points);
    const auto corner = placement.points.begin() +
                        (std::ranges::upper_bound(drawn.distances_m(), along_m) - drawn.distances_m().begin());
    first.points.assign(placement.points.begin(), corner);
    first.points.push_back(drawn.at(along_m));
    second.points = {drawn.at(along_m)};
    second.points.insert(second.points.end(), corner, placement.points.end());
  }
  return {first, second};
}

std::string path_of(const Layout& layout, const LayoutRow& row) {
  return (std::filesystem::path(folder_of(layout.file)) / row.file).lexically_normal().generic_string();
}

std::vector<Error> apply_layout(Project& project, const Layout& layout, PathMatch match) {
  LinesByName lines;
  for (Line& line : project.lines) lines.emplace(lower_case(file_name(line.files.main.path)), &line);
  std::vector<Error> errors = layout.bad_rows;
  std::map<const Line*, int> row_of_line;
  for (const LayoutRow& row : layout.rows) {
    const Result<Line*> line = line_of_row(lines, layout, row, match);
    if (!line) {
      errors.push_back(line.error());
    } else if (const auto [earlier, is_new] = row_of_line.emplace(*line, row.row); !is_new) {
      errors.push_back({ErrorKind::unreadable,
                        text("row {}: '{}' is already placed by row {}; give each file one row.", row.row, row.file,
                             earlier->second),
                        layout.file});
    } else {
      (*line)->tree = row.tree;
      (*line)->placements = {row.placement};
      if (!row.stem_diameter_m) continue;
      std::vector<Trunk>& trunks = edit_tree(project, row.tree).trunks;
      if (trunks.empty()) trunks.push_back({.at = row.trunk});
      trunks.front().stem_diameter_m = row.stem_diameter_m;
    }
  }
  return errors;
}

}  // namespace rootecho
