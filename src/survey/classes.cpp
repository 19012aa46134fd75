#include "survey/classes.hpp"

#include <algorithm>

#include "project/plan.hpp"
#include "radargram/statistics.hpp"
#include "radargram/text.hpp"

namespace rootecho::survey {
namespace {

/// Fewer targets than this lie on a straight line too easily.
constexpr std::size_t fewest_for_straight = 4;
constexpr double parallel_sine = 0.1;
constexpr double widest_bar_spacing_m = 0.5;
constexpr double deepest_bar_m = 0.45;

/// A path's course and echo, in a few numbers.
struct Traits {
  PlanPoint centre;
  PlanPoint direction;
  double span_m = 0;
  double depth_m = 0;
  /// Straight in plan and in section, within the errors of a survey.
  bool straight = false;
  bool metal = false;
  bool from_trunk = false;
  bool forked = false;
};

/// The direction in which points spread most.
PlanPoint main_axis(const std::vector<PlanPoint>& offsets) {
  double stretch = 0, shear = 0;
  for (const auto [x, y] : offsets) {
    stretch += x * x - y * y;
    shear += 2 * x * y;
  }
  const double angle = std::atan2(shear, stretch) / 2;
  return {std::cos(angle), std::sin(angle)};
}

Traits traits_of(const TreeMap& map, const MapPath& path) {
  constexpr double straight_within_m = 0.04, straight_within_share = 0.025, even_within_m = 0.025;
  constexpr double aims_at_trunk_sine = 0.4;
  Traits traits{.forked = path.parent.has_value()};
  std::vector<double> depths_m;
  std::size_t metal = 0;
  for (const int index : path.targets) {
    traits.centre = traits.centre + map.targets[index].at * (1.0 / path.targets.size());
    depths_m.push_back(map.targets[index].target.depth_m.value.value_or(0));
    metal += map.targets[index].target.kind == Material::metal ? 1 : 0;
  }
  std::vector<PlanPoint> offsets;
  offsets.reserve(path.targets.size());
  for (const int index : path.targets) offsets.push_back(map.targets[index].at - traits.centre);
  traits.direction = main_axis(offsets);
  std::vector<double> along_m, aside_m;
  for (const PlanPoint offset : offsets) {
    along_m.push_back(dot(traits.direction, offset));
    aside_m.push_back(cross(traits.direction, offset));
  }
  traits.span_m = std::ranges::max(along_m) - std::ranges::min(along_m);
  traits.depth_m = median(depths_m);
  const double fall = correlation(along_m, depths_m);
  const double uneven_m = standard_deviation(depths_m) * std::sqrt(std::max(0.0, 1 - fall * fall));
  traits.straight = path.targets.size() >= fewest_for_straight && uneven_m < even_within_m &&
                    standard_deviation(aside_m) < std::min(straight_within_m, straight_within_share * traits.span_m);
  traits.metal = 3 * metal >= 2 * path.targets.size();
  traits.from_trunk = std::ranges::any_of(map.tree.trunks, [&](const Trunk& trunk) {
    const PlanPoint outwards = traits.centre - trunk.at;
    return std::abs(cross(traits.direction, unit(outwards))) < aims_at_trunk_sine &&
           length(outwards) > traits.span_m / 3;
  });
  return traits;
}

/// The distance to a straight path that runs beside this one at its depth, as the bars of a mat do.
std::optional<double> mat_spacing_m(const Traits& own, const std::vector<Traits>& straight) {
  constexpr double same_layer_m = 0.04, least_spacing_m = 0.04;
  if (own.depth_m > deepest_bar_m) return std::nullopt;
  std::vector<double> apart_m;
  for (const Traits& other : straight) {
    const PlanPoint step = other.centre - own.centre;
    const double aside_m = std::abs(cross(other.direction, step));
    const bool abreast = std::abs(dot(other.direction, step)) < (own.span_m + other.span_m) / 2;
    if (abreast && std::abs(cross(own.direction, other.direction)) < parallel_sine &&
        std::abs(own.depth_m - other.depth_m) < same_layer_m && aside_m > least_spacing_m &&
        aside_m < 2 * widest_bar_spacing_m) {
      apart_m.push_back(aside_m);
    }
  }
  if (apart_m.size() < 2 || std::ranges::min(apart_m) > widest_bar_spacing_m) return std::nullopt;
  return std::ranges::min(apart_m);
}

std::pair<PathClass, std::string> judge(const Traits& own, const std::vector<Traits>& straight, Sought sought) {
  constexpr double shortest_service_m = 1.5;
  const std::string echo = own.metal ? ", with a metal echo" : "";
  if (const auto spacing_m = mat_spacing_m(own, straight); spacing_m && (own.straight || own.metal)) {
    return {PathClass::reinforcement,
            text("one of a shallow layer of parallel bars about {:.2f} m apart{}", *spacing_m, echo)};
  }
  if (sought == Sought::rebar) return {PathClass::reinforcement, "reinforcement is sought" + echo};
  if (own.straight && !own.forked && (own.metal || (own.span_m > shortest_service_m && !own.from_trunk))) {
    const bool could_be_root = !own.metal && sought == Sought::root && own.span_m < 2 * shortest_service_m;
    if (!could_be_root) return {PathClass::service, text("straight and evenly laid over {:.1f} m{}", own.span_m, echo)};
  }
  if (sought == Sought::pipe && !own.from_trunk) return {PathClass::service, "services are sought" + echo};
  if (own.forked) return {PathClass::root, "it branches" + echo};
  if (own.from_trunk) return {PathClass::root, "it runs out from the trunk" + echo};
  if (own.straight) return {PathClass::root, "straight, but too short to tell from a root; check for a service"};
  return {PathClass::root, (own.span_m > shortest_service_m ? "it wanders" : "short, and roots are sought") + echo};
}

}  // namespace

void classify_paths(TreeMap& map, Sought sought) {
  std::vector<Traits> traits, straight;
  traits.reserve(map.paths.size());
  for (const MapPath& path : map.paths) traits.push_back(traits_of(map, path));
  for (const MapPath& path : map.paths) {
    // One stray target beside a pipe is no branch.
    if (path.parent && path.targets.size() > 2) traits[*path.parent].forked = true;
  }
  std::ranges::copy_if(traits, std::back_inserter(straight), &Traits::straight);
  for (std::size_t index = 0; index < map.paths.size(); ++index) {
    std::tie(map.paths[index].kind, map.paths[index].reason) = judge(traits[index], straight, sought);
  }
  for (const ClassEdit& edit : map.tree.class_edits) {
    const std::optional<int> path =
        find_target(map, edit.target).and_then([&](int at) { return map.targets[at].path; });
    if (!path) continue;
    map.paths[*path].kind = edit.chosen;
    map.paths[*path].reason = "set by hand";
  }
}

}  // namespace rootecho::survey
