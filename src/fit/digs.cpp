#include "fit/digs.hpp"

#include <cmath>

#include "radargram/units.hpp"

namespace rootecho::fit {
namespace {

struct Dig {
  int target_id;
  double dug_m;
  double estimated_m;
};

/// Empty without digs.
std::optional<double> scale_of(std::span<const Dig> digs, const Dig* left_out = nullptr) {
  double logarithms = 0;
  int count = 0;
  for (const Dig& dig : digs) {
    if (&dig == left_out) continue;
    logarithms += std::log(dig.dug_m / dig.estimated_m);
    ++count;
  }
  return count > 0 ? std::optional(std::exp(logarithms / count)) : std::nullopt;
}

void scale(std::optional<double>& value, double factor) {
  if (value) *value *= factor;
}

void scale(Estimate& estimate, double factor) {
  for (std::optional<double>* value : {&estimate.value, &estimate.low, &estimate.high}) scale(*value, factor);
}

void add_checks(std::vector<DigCheck>& checks, std::span<const Dig> digs, bool of_diameter) {
  for (const Dig& dig : digs) {
    checks.push_back({dig.target_id, of_diameter, dig.dug_m, dig.estimated_m * scale_of(digs, &dig).value_or(1)});
  }
}

}  // namespace

std::vector<DigCheck> calibrate(Findings& findings, std::span<const TargetEdit> edits,
                                std::span<const int> edit_of_target) {
  std::vector<Dig> depths, diameters;
  for (std::size_t index = 0; index < findings.targets.size(); ++index) {
    if (edit_of_target[index] == no_edit || !vouches(edits[edit_of_target[index]])) continue;
    const TargetEdit& edit = edits[edit_of_target[index]];
    const Target& target = findings.targets[index];
    if (edit.dug_depth_m > 0 && target.depth_m.value > 0)
      depths.push_back({target.id, *edit.dug_depth_m, *target.depth_m.value});
    if (edit.dug_diameter_m > 0 && target.radius_m.value > 0) {
      diameters.push_back({target.id, *edit.dug_diameter_m, 2 * *target.radius_m.value});
    }
  }

  std::vector<DigCheck> checks;
  add_checks(checks, depths, false);
  add_checks(checks, diameters, true);
  const double depth_scale = scale_of(depths).value_or(1), size_scale = scale_of(diameters).value_or(1);
  if (findings.velocity_m_per_ns.value_or(0) * depth_scale >= light_m_per_ns) {
    findings.warnings.emplace_back(
        "The known depth would need a wave faster than light, so it is not used. Check its unit.");
    return checks;
  }
  if (!depths.empty()) findings.velocity_source = VelocitySource::digs;
  scale(findings.velocity_m_per_ns, depth_scale);
  for (Target& target : findings.targets) {
    scale(target.velocity_m_per_ns, depth_scale);
    scale(target.depth_m, depth_scale);
    scale(target.radius_m, size_scale);
  }
  return checks;
}

}  // namespace rootecho::fit
