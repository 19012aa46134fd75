#pragma once

#include "project/layout.hpp"
#include "survey/mapping.hpp"

/// Lines whose targets a test lists, in place of a detector.
namespace rootecho::testing {

inline constexpr double trace_spacing_m = 0.01;
inline constexpr double soil_m_per_ns = 0.1;

inline SurveyedLine empty_line(int id, const Placement& placement, double wheel_m) {
  return {.id = id,
          .file = "line" + std::to_string(id),
          .placements = {placement},
          .result = {.channel = {.traces = static_cast<int>(std::lround(wheel_m / trace_spacing_m)) + 1,
                                 .samples = 200,
                                 .axes = {.sample_interval_ns = 0.1, .trace_spacing_m = trace_spacing_m}},
                     .findings = {.velocity_m_per_ns = soil_m_per_ns,
                                  .velocity_source = VelocitySource::hyperbolas,
                                  .frequency_mhz = 1000}}};
}

inline Target& add_target(SurveyedLine& line, double position_m, double depth_m, double radius_m = 0.02) {
  std::vector<Target>& targets = line.result.findings.targets;
  const double time_ns = 2 * depth_m / soil_m_per_ns;
  return targets.emplace_back(Target{.id = static_cast<int>(targets.size()) + 1,
                                     .apex = {position_m / trace_spacing_m, time_ns * 10},
                                     .position_m = position_m,
                                     .depth_m = {depth_m},
                                     .radius_m = {radius_m},
                                     .velocity_m_per_ns = soil_m_per_ns,
                                     .apex_time_ns = time_ns,
                                     .confidence = 0.8});
}

inline std::vector<SurveyedLine> empty_grid(const GridPattern& pattern, int count) {
  std::vector<SurveyedLine> lines;
  lines.reserve(count);
  for (int index = 0; index < count; ++index) {
    lines.push_back(empty_line(index + 1, nth_placement(pattern, index), pattern.length_m));
  }
  return lines;
}

}  // namespace rootecho::testing
