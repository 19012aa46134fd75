// The `segment` method, after Branco et al. (2024): encoded channels, instance masks, skeletons and the footprint's
// radius. The constrained fit and the grouping of echoes are those that every method ends with.

#include <algorithm>
#include <ranges>

#include "detect/method.hpp"
#include "detect/network/footprint.hpp"
#include "detect/network/masks.hpp"
#include "detect/network/view.hpp"

namespace rootecho::detect::network {
namespace {

/// The steps show only these, as the rest would bury them.
constexpr double least_shown_confidence = 0.3;

struct Instance {
  Hyperbola hyperbola;
  InstanceMask mask;
  std::vector<GridPoint> skeleton;
};

/// In columns, between the points where the antenna sends half its power and the echo so has half its amplitude.
/// It is twice the longer branch, as the other may be hidden.
double half_power_width(const Instance& instance, const View& view, const Radargram& cleaned) {
  const auto offset = [&](GridPoint point) { return std::abs(point.trace - instance.hyperbola.apex.trace); };
  const auto amplitude = [&](GridPoint point) {
    const GridPoint place = view.in_section(point);
    return std::abs(
        cleaned.at(static_cast<int>(std::lround(place.trace)), static_cast<int>(std::lround(place.sample))));
  };
  const float at_apex = amplitude(std::ranges::min(instance.skeleton, {}, offset));
  double reach = 0;
  for (const GridPoint point : instance.skeleton) {
    if (amplitude(point) >= at_apex / 2) reach = std::max(reach, offset(point));
  }
  return 2 * reach;
}

std::optional<double> radius_m(const Instance& instance, const View& view, const Radargram& cleaned) {
  const Axes& axes = cleaned.axes;
  if (instance.skeleton.empty() || !axes.timed || !axes.trace_spacing_m) return std::nullopt;
  const Hyperbola& hyperbola = instance.hyperbola;
  const double column_m = std::abs(*axes.trace_spacing_m) * view.scale().traces;
  const double row_ns = axes.sample_interval_ns * view.scale().samples;
  const double velocity_m_per_ns = std::min(light_m_per_ns, 2 * column_m / (hyperbola.slope * row_ns));
  const double depth_m = std::max(0.0, velocity_m_per_ns * axes.time_ns(view.in_section(hyperbola.apex).sample) / 2);
  return footprint_radius_m(half_power_width(instance, view, cleaned) * column_m, depth_m, velocity_m_per_ns,
                            rows_per_period * row_ns);
}

Candidate candidate_of(const Instance& instance, const View& view, const Radargram& cleaned) {
  const Hyperbola& hyperbola = instance.hyperbola;
  const GridPoint start = view.in_file({hyperbola.box.left, hyperbola.box.top});
  const GridPoint end = view.in_file({hyperbola.box.right, hyperbola.box.bottom});
  Candidate candidate{
      .apex = view.in_file(hyperbola.apex),
      .box = Box{std::min(start.trace, end.trace), start.sample, std::max(start.trace, end.trace), end.sample},
      .score = hyperbola.confidence,
      .kind = hyperbola.metal > 0.5 ? Material::metal : Material::non_metal,
      .radius_m = radius_m(instance, view, cleaned)};
  for (const GridPoint point : instance.skeleton) candidate.curve.push_back(view.in_file(point));
  return candidate;
}

void record(std::vector<Stage>& stages, const View& view, const Maps& maps, const std::vector<Instance>& instances) {
  constexpr float full_scale = 2;
  const Image processed = view.planes()[Plane::processed];
  stages.push_back(
      view.stage(processed, Shading::amplitude, full_scale, "Processed",
                 "The line is resampled so that a hyperbola looks alike whatever the antenna. Its background "
                 "is removed, and each depth is measured against its own clutter."));
  stages.push_back(view.stage(view.planes()[Plane::agc], Shading::amplitude, full_scale, "Gain control",
                              "A second channel makes faint echoes as strong as bright ones."));
  stages.push_back(
      view.stage(view.planes()[Plane::sobel], Shading::strength, 2 * full_scale, "Edges",
                 "A third holds the size of the Sobel gradient. The network also sees the line as recorded."));
  stages.push_back(
      view.stage(maps[Map::heat], Shading::strength, 1, "Apexes",
                 "The network gives the chance that the top of an object lies at each point. It has learned "
                 "to pass over the echo from a root's far side."));

  Image labels = Image::Zero(maps[Map::mask].rows(), maps[Map::mask].cols());
  Stage skeletons =
      view.stage(processed, Shading::amplitude, full_scale, "Skeletons",
                 "Each mask is thinned to one point a column, on the crest of its wave. These points are fitted.");
  float label = 0;
  for (const Instance& instance : instances | std::views::reverse) {
    if (instance.hyperbola.confidence < least_shown_confidence) continue;
    ++label;
    for (const MaskRun& run : instance.mask)
      labels.col(run.column).segment(run.first_row, run.last_row - run.first_row + 1) = label;
    if (!instance.skeleton.empty()) skeletons.marks.push_back(instance.skeleton);
  }
  stages.push_back(view.stage(labels, Shading::labels, 1, "Masks",
                              "The network also marks every point of a hyperbola. Following the curve from each apex "
                              "gives each its own mask, even where they cross."));
  stages.push_back(std::move(skeletons));
}

Result<Candidates> segment(Section& section) {
  const View view(section);
  const auto maps = predict(section.networks, view.planes(), section.picture);
  if (!maps) return failure(maps);

  const Image processed = view.planes()[Plane::processed];
  std::vector<Instance> instances;
  Candidates candidates;
  for (const Hyperbola& hyperbola : decode(*maps)) {
    const InstanceMask mask = instance_mask((*maps)[Map::mask], hyperbola);
    instances.push_back({hyperbola, mask, skeleton(mask, processed)});
    candidates.push_back(candidate_of(instances.back(), view, section.cleaned));
  }
  if (section.stages) record(*section.stages, view, *maps, instances);
  return candidates;
}

const Registered<Detector> detector{{Method::segment, segment}};

}  // namespace
}  // namespace rootecho::detect::network
